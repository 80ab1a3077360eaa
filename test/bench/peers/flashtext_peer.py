"""Times flashtext. See matchers.ts for the arguments and the output."""
import json
import sys
import time

from flashtext import KeywordProcessor

with open(sys.argv[1], encoding="utf-8") as file:
    job = json.load(file)

matcher = KeywordProcessor()
matcher.add_keywords_from_list(job["names"])

seconds = []
for _ in range(job["passes"]):
    start = time.process_time()
    hits = sum(len(matcher.extract_keywords(text, span_info=True)) for text in job["texts"])
    seconds.append(time.process_time() - start)

print(json.dumps({"seconds": seconds, "hits": hits}))
