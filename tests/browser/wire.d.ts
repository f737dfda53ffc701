// Generated from src/session by `SENTE_WRITE_TYPES=1 cargo test --lib pages_types`.
export type Analysis = { depth: number, nodes: number, lines: Array<Candidate>, 
/**
 * Whether the search has ended by itself.
 */
done: boolean, 
/**
 * If lines from the book are deeper than the search is so far, the depth of the deepest.
 */
keptDepth: number | null, };
export type BookGame = { id: number, names: [string, string], event: string, year: number | null, result: "black" | "draws" | "white" | "unknown", };
export type BookOpinion = { source: string, verdict: string, };
export type BookPage = { 
/**
 * Sente's own value to the side to move, in words.
 */
verdict: string | null, 
/**
 * Of the move that led here.
 */
opinion: BookOpinion | null, comment: string, labels: Array<PointLabel>, 
/**
 * The most played first, and then the best. Fifth moves are in the order of their values alone.
 */
moves: Array<BookRow>, results: Results, 
/**
 * The first few of those that `results` counts.
 */
games: Array<BookGame>, 
/**
 * After four stones of renju.
 */
fifths: Fifths | null, };
export type BookRow = { 
/**
 * The move, and then its mirror images.
 */
points: Array<{ x: number, y: number }>, 
/**
 * Sente's own.
 */
value: BookValue | null, opinion: BookOpinion | null, 
/**
 * The name of the renju opening that it makes.
 */
opening: string | null, 
/**
 * The first line of the comment on the position after it.
 */
comment: string, results: Results, };
export type BookValue = { line: Candidate, depth: number, 
/**
 * Whether it is an estimate from less search than the position itself has had, and so may be out of date.
 */
isShallow: boolean, };
export type Button = { label: string, command: Command, primary: boolean, };
export type Candidate = { moves: Array<{ x: number, y: number }>, chance: number, verdict: string, 
/**
 * The verdict in the few letters that fit on a stone.
 */
brief: string, };
export type Command = { "type": "join", table: number | null, } | { "type": "settings", settings: Settings, } | { "type": "hidden", hidden: boolean, } | { "type": "newGame", terms: GameOptions, } | { "type": "open", name: string | null, options: OpenOptions, } | { "type": "otherGame", game: number, } | { "type": "recent" } | { "type": "reopen", table: number, } | { "type": "save" } | { "type": "saveAll" } | { "type": "saveAs", ending: FileEnding, } | { "type": "share" } | { "type": "leave", agreed: boolean, } | { "type": "undo" } | { "type": "redo" } | { "type": "point", point: { x: number, y: number }, } | { "type": "pass" } | { "type": "choose", step: string, } | { "type": "step", to: Toward, } | { "type": "goTo", moves: Array<{ x: number, y: number } | null>, } | { "type": "resume" } | { "type": "playFromHere", terms: GameOptions, } | { "type": "retry" } | { "type": "takeBack" } | { "type": "hint" } | { "type": "resign" } | { "type": "study" } | { "type": "comment", moves: Array<{ x: number, y: number } | null>, text: string, } | { "type": "mainLine" } | { "type": "promote" } | { "type": "delete" } | { "type": "review" } | { "type": "goToReviewed", place: number, } | { "type": "solve" } | { "type": "defend" } | { "type": "showProof" } | { "type": "stop" } | { "type": "filterGames", filter: GameFilter, } | { "type": "openBookGame", id: number, } | { "type": "commentInBook", before: string, after: string, } | { "type": "addToBook", name: string | null, options: OpenOptions, } | { "type": "growBook" } | { "type": "stopBook" } | { "type": "setUp" } | { "type": "put", point: { x: number, y: number }, color: "black" | "white", } | { "type": "arrange", turn: "black" | "white", rule: string, } | { "type": "clear" } | { "type": "finishSetUp" };
export type ExplorerView = { 
/**
 * There is none while the book is being asked, or if the explorer is off.
 */
page: BookPage | null, 
/**
 * Whether the page is held back, since it would give away moves of the game in play.
 */
isWithheld: boolean, fault: string | null, work: WorkView | null, wayBack: number | null, };
export type Fifths = { 
/**
 * So many of the page's first moves have a value.
 */
ranked: number, 
/**
 * So many of those give black at least `least_chance`.
 */
playable: number, leastChance: number, 
/**
 * Whether no other move is playable.
 */
isComplete: boolean, };
export type FileEnding = "psq" | "lib" | "sav" | "txt";
export type FileView = { name: string, game: number, games: number, };
export type GameFilter = { player: string, event: string, 
/**
 * The first year, and the last.
 */
since: number | null, until: number | null, };
export type GameOptions = { 
/**
 * A level from `1` to `5`, `person`, `proof`, `proof-file` or `none`.
 */
opponent: string, 
/**
 * For each move at full strength.
 */
seconds: number, 
/**
 * The user's colour, until an opening swaps it.
 */
side: "black" | "white", rule: string, size: string, opening: string | null, };
export type GridView = { width: number, height: number, rows: "top" | "bottom", };
export type InputView = { 
/**
 * The stone that it lays, if it lays one.
 */
lays: "black" | "white" | null, 
/**
 * The points that may be clicked, if not every free one.
 */
only: Array<{ x: number, y: number }> | null, 
/**
 * Whether those are a square to outline.
 */
fenced: boolean, offers: Array<{ x: number, y: number }>, };
export type Message = { "type": "welcome", maxBytes: number, cores: number, } | { "type": "view" } & View | { "type": "analysis" } & Analysis | { "type": "explorer" } & ExplorerView | { "type": "notice", text: string, } | { "type": "storeFault", cause: string | null, } | { "type": "confirmLeaving" } | { "type": "refusal", text: string, } | { "type": "download", name: string, text: string, } | { "type": "downloadBytes", name: string, base64: string, } | { "type": "shared" } & Shared | { "type": "recent", games: Array<RecentGame>, } | { "type": "ask" };
export type OpenOptions = { rule?: string, size?: string, encoding?: string, runTogetherRows?: "top" | "bottom", joinsLines?: boolean, countsAlongRows?: boolean, firstNamed?: "black" | "white", };
export type PointLabel = { x: number, y: number, text: string, };
export type PositionView = { grid: GridView, rule: string, turn: "black" | "white", stones: Array<StoneView>, last: { x: number, y: number } | null, winningLine: Array<{ x: number, y: number }> | null, 
/**
 * Each with the name of its foul.
 */
forbidden: Array<PointLabel>, 
/**
 * The moves as players exchange them, or SGF if there are stones that no move laid.
 */
text: string, 
/**
 * The same as the fragment of an address.
 */
link: string, };
export type Prompt = { title: string, detail: string, busy: boolean, buttons: Array<Button>, };
export type RecentGame = { table: number, title: string, 
/**
 * In seconds since 1970.
 */
savedAt: number, };
export type Results = { black: number, draws: number, white: number, unknown: number, };
export type ReviewView = { 
/**
 * Black's, after each number of moves.
 */
chances: Array<number | null>, marked: Array<number>, 
/**
 * The place of the position shown, if it is on the reviewed line.
 */
current: number | null, 
/**
 * On the move at the cursor.
 */
verdict: string, 
/**
 * What should have been played in the position shown, instead of the next move.
 */
better: { x: number, y: number } | null, summary: string, };
export type Settings = { rows: "top" | "bottom", theme: Theme, 
/**
 * Whether stones show their move numbers.
 */
numbers: boolean, analyse: boolean, 
/**
 * Whether the explorer is open.
 */
explore: boolean, lines: number, threads: number, 
/**
 * Those of the last new game, which are offered for the next.
 */
terms: GameOptions, };
export type Shared = { 
/**
 * A file's name without its ending.
 */
stem: string, svg: string, 
/**
 * These two are fragments. A game can be too large for one.
 */
positionLink: string, gameLink: string | null, };
export type StoneView = { x: number, y: number, color: "black" | "white", number: number | null, };
export type Theme = "system" | "light" | "dark";
export type Toward = "first" | "back" | "next" | "last" | "above" | "below";
export type TreeNode = { 
/**
 * Its place in the list.
 */
id: number, parent: number | null, number: number, color: "black" | "white", point: { x: number, y: number } | null, comment: string, bad: boolean, 
/**
 * Whether moves after it are left out.
 */
more: boolean, 
/**
 * Whether the main line stops here, so that even its first child is a variation.
 */
ends: boolean, 
/**
 * Whether the game that was played stops here, while another line is the main one.
 */
played: boolean, };
export type TreeView = { 
/**
 * The first is the start. Parents come before their children, and a main line before its variations.
 */
nodes: Array<TreeNode>, cursor: number, comment: string, labels: Array<PointLabel>, };
export type View = { mode: "play" | "study" | "setup", names: [string, string], 
/**
 * The colour of the player who is waited for. In an opening that need not be the next stone's.
 */
toAct: "black" | "white" | null, caption: string, 
/**
 * The name of a renju opening.
 */
opening: string | null, position: PositionView, input: InputView | null, prompt: Prompt | null, 
/**
 * The commands whose buttons are greyed.
 */
refused: Array<string>, hint: { x: number, y: number } | null, tree: TreeView, review: ReviewView | null, analysis: Analysis | null, 
/**
 * There is one only for a file of several games.
 */
file: FileView | null, settings: Settings, table: number, 
/**
 * Whether it is a copy of what another tab has open.
 */
isCopy: boolean, 
/**
 * How many of this page's commands it reflects.
 */
handled: number, 
/**
 * What a click on this view names in its command, as `answers`.
 */
revision: number, };
export type WorkState = "growing" | "adding" | "done" | "failed";
export type WorkView = { state: WorkState, title: string, detail: string, };
