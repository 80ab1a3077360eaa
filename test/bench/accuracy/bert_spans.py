"""Finds named entities with dslim/bert-base-NER. See peers.ts for the argument and the output."""
import json
import sys

from transformers import pipeline

with open(sys.argv[1], encoding="utf-8") as file:
    job = json.load(file)

# "first" labels whole words, so that a span never ends inside one.
tagger = pipeline("token-classification", model="dslim/bert-base-NER", aggregation_strategy="first", device="cpu")

print(json.dumps([[{"start": span["start"], "end": span["end"]} for span in spans] for spans in tagger(job["texts"])]))
