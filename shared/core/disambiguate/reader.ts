import type { Comment } from "../../contracts/comment.ts";
import type { CompiledCatalog } from "../catalog/compile.ts";
import { type Day, parseDay } from "../catalog/dates.ts";
import type { Domain } from "../domain/domain.ts";
import { CueReader } from "../restrict/cues.ts";
import { compileScopes, type Restriction, type Scope } from "../restrict/scope.ts";
import { Spotter } from "../spot/spotter.ts";
import { Memo } from "../tables/memo.ts";
import { Tokenizer } from "../text/tokenize.ts";
import type { Tokens } from "../text/tokens.ts";
import { gatherCandidates } from "./candidates.ts";
import { Gate, type GateObserver, type GateWeights } from "./gate.ts";
import { Patterns } from "./patterns.ts";
import { NO_SETTING, OwnerFilter, Scene, type Setting } from "./scene.ts";
import { relateSpots, type Spot } from "./spot.ts";
import { WordReader } from "./words.ts";

/** Only so much of `about` and `thread` is read. */
const MAX_TITLE = 500;
/** A spot in a thread's title counts from this strength up. */
const THREAD_STRENGTH = 0.2;
/** Titles are remembered for so many pages, and so many for each. */
const KEPT_PAGES = 200;
const KEPT_THREADS = 200;

/** Reads a comment against one catalog, as far as its spots and their candidates. */
export class Reader {
  readonly compiled: CompiledCatalog;
  readonly patterns: Patterns;
  readonly scopeOf: (source: string | undefined) => Scope;
  gate: Gate;
  private readonly wordReader: WordReader;
  readonly spotter: Spotter;
  private readonly current: Scene;
  private readonly titles = new Tokenizer();
  private readonly pages = new Memo(10_000, (about: string) => this.readPage(about));
  private threads = this.newThreads();

  constructor(compiled: CompiledCatalog, domain: Domain, gate: GateWeights, restrictions: Restriction[] = []) {
    this.compiled = compiled;
    this.patterns = new Patterns(domain.rules);
    this.scopeOf = compileScopes(restrictions, compiled, domain.rules);
    this.gate = new Gate(gate, this.patterns);
    const cues = new CueReader(domain.rules, compiled);
    this.wordReader = new WordReader(compiled, domain, cues, this.patterns);
    this.current = new Scene(compiled, cues, this.scopeOf(undefined));
    this.spotter = new Spotter(compiled.dictionary);
  }

  /** Changes the gate's weights, for training. */
  useGate(weights: GateWeights): void {
    this.gate = new Gate(weights, this.patterns);
    this.threads = this.newThreads();
  }

  page(about: string | undefined): Setting {
    return about && about.length <= MAX_TITLE ? this.pages.get(about) : NO_SETTING;
  }

  scene(tokens: Tokens, { about, thread, source, createdAt }: Comment): Scene {
    let setting = this.page(about);
    if (thread) setting = this.threads.get(setting).get(thread.slice(0, MAX_TITLE));
    return this.setScene(tokens, this.scopeOf(source), setting, parseDay(createdAt));
  }

  /** The spots that pass the gate and have candidates, in order. */
  spots(scene: Scene, observe?: GateObserver): Spot[] {
    const passed = this.gate.pass(scene, this.spotter.spot(scene.tokens, scene.words), observe);
    if (passed.length === 0) return passed;
    const spots = gatherCandidates(scene, passed, this.gate);
    for (const spot of spots) for (const candidate of spot.candidates) candidate.strength = spot.strength;
    relateSpots(spots);
    return spots;
  }

  private setScene(tokens: Tokens, scope: Scope, setting: Setting, day: Day): Scene {
    this.wordReader.read(tokens, this.current.words);
    return this.current.set(tokens, scope, setting, day);
  }

  private newThreads(): Memo<Setting, Memo<string, Setting>> {
    return new Memo(KEPT_PAGES, (page) => new Memo(KEPT_THREADS, (title) => this.readThread(page, title)));
  }

  private readPage(about: string): Setting {
    const [page] = this.compiled.lookUp(about);
    if (page === undefined) return NO_SETTING;
    const pageOwner = this.compiled.catalog.owner(page);
    const { starts, items, strengths } = this.compiled.index.links;
    const linked = new Map<number, number>();
    for (let link = starts[pageOwner]; link < starts[pageOwner + 1]; link++) {
      linked.getOrInsert(items[link], strengths[link]);
    }
    const filter = OwnerFilter.create();
    for (const owner of [pageOwner, ...linked.keys()]) OwnerFilter.add(filter, owner);
    // The page of a title names it as surely as a thread's title could.
    return { page, pageOwner, linked, thread: new Map(page === pageOwner ? [] : [[page, 1]]), filter };
  }

  private readThread(page: Setting, title: string): Setting {
    const scene = this.setScene(this.titles.comment(title), this.scopeOf(undefined), page, Number.NaN);
    const thread = new Map(page.thread);
    const filter = page.filter.slice();
    for (const spot of this.spots(scene)) {
      if (spot.strength < THREAD_STRENGTH || spot.inside > spot.strength) continue;
      const near = spot.candidates.filter(({ entity, owner }) => this.gate.nearness(scene, spot, entity, owner) > 0);
      for (const { entity, owner } of near.length > 0 ? near : spot.candidates.slice(0, 1)) {
        for (const named of [entity, owner]) thread.set(named, Math.max(thread.get(named) ?? 0, spot.strength));
        OwnerFilter.add(filter, owner);
      }
    }
    return { ...page, thread, filter };
  }
}
