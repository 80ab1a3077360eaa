"""Times the Python matcher that the first argument names. See ../matchers.ts for the job and the output."""
import glob
import json
import sys
import time

# With every separator a space, and a space at each end of a name, an automaton matches whole words by itself.
SPACES = bytes(byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256))


def spaced(text):
    return f" {text.lower()} ".encode(errors="replace").translate(SPACES)


def patterns(names):
    return sorted(pattern for pattern in set(map(spaced, names)) if pattern.strip())


def flashtext(names):
    from flashtext import KeywordProcessor

    matcher = KeywordProcessor()
    matcher.add_keywords_from_list(names)
    return lambda texts: sum(len(matcher.extract_keywords(text, span_info=True)) for text in texts)


def pyahocorasick(names):
    import ahocorasick

    matcher = ahocorasick.Automaton(ahocorasick.STORE_INTS)
    for number, pattern in enumerate(patterns(names)):
        matcher.add_word(pattern.decode("latin-1"), number)
    matcher.make_automaton()
    return lambda texts: sum(len(list(matcher.iter(spaced(text).decode("latin-1")))) for text in texts)


def ahocorasick_rs(names, implementation):
    from ahocorasick_rs import BytesAhoCorasick, Implementation

    matcher = BytesAhoCorasick(patterns(names), implementation=getattr(Implementation, implementation))
    return lambda texts: sum(len(matcher.find_matches_as_indexes(spaced(text), overlapping=True)) for text in texts)


def phrase_matcher(names, model_folder=None):
    import spacy
    from spacy.matcher import PhraseMatcher

    if model_folder:
        [model] = glob.glob(f"{model_folder}/**/en_core_web_sm/en_core_web_sm-*", recursive=True)[:1]
        nlp = spacy.load(model, exclude=["ner", "lemmatizer", "attribute_ruler", "senter"])
    else:
        nlp = spacy.blank("en")
    # The names would fill the tokenizer's cache, and leave no room for the comments' words.
    nlp.tokenizer.max_cache_size = 10_000_000
    matcher = PhraseMatcher(nlp.vocab, attr="LOWER")
    matcher.add("name", nlp.tokenizer.pipe(names))
    read = nlp.pipe if model_folder else nlp.tokenizer.pipe
    return lambda texts: sum(len(matcher(doc)) for doc in read(texts))


def one_pass(match, batches, most_seconds):
    start = time.process_time()
    timing = {"texts": 0, "hits": 0, "seconds": 0}
    for batch in batches:
        timing["hits"] += match(batch)
        timing["texts"] += len(batch)
        timing["seconds"] = time.process_time() - start
        if timing["seconds"] > most_seconds:
            break
    return timing


peer, *options, job_path = sys.argv[1:]
with open(job_path, encoding="utf-8") as file:
    job = json.load(file)

began = time.perf_counter()
match = globals()[peer](job["names"], *options)
start_up = time.perf_counter() - began
one_pass(match, reversed(job["batches"]), job["seconds"] / 4)
print(json.dumps({**one_pass(match, job["batches"], job["seconds"]), "startUp": start_up}))
