"""Finds the catalog's names with spaCy's PhraseMatcher. See peers.ts for the argument and the output."""
import json
import sys

import spacy
from spacy.matcher import PhraseMatcher
from spacy.util import filter_spans

with open(sys.argv[1], encoding="utf-8") as file:
    job = json.load(file)

nlp = spacy.blank("en")
matcher = PhraseMatcher(nlp.vocab, attr="LOWER")
matcher.add("name", list(nlp.tokenizer.pipe(job["names"])))

longest = (filter_spans(matcher(doc, as_spans=True)) for doc in nlp.pipe(job["texts"]))
print(json.dumps([[{"start": span.start_char, "end": span.end_char} for span in spans] for spans in longest]))
