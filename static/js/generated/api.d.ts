// Generated from the OpenAPI document by tools/api_types.py. Run `make format` to update.

export interface Endpoints {
  "/api/agents": {
    reply: AgentRecords;
  };
  "/api/agents/inside": {
    request: InsideRequest;
    reply: Inside;
  };
  "/api/bandit/move": {
    request: MoveRequest;
    reply: MoveReply_Any_;
  };
  "/api/bandit/review": {
    request: ReviewRequest;
    reply: Review_Any_;
  };
  "/api/blackjack/move": {
    request: MoveRequest;
    reply: MoveReply_Any_;
  };
  "/api/blackjack/review": {
    request: ReviewRequest;
    reply: Review_Any_;
  };
  "/api/cart-pole/agent": {
    request: NamedAgent;
    reply: AgentWeights;
  };
  "/api/cart-pole/move": {
    request: ObservationRequest;
    reply: MoveReplyInt_;
  };
  "/api/cart-pole/weights": {
    reply: AgentWeights;
  };
  "/api/cube/inside": {
    request: CubeInsideRequest;
    reply: Opinions;
  };
  "/api/cube/read": {
    request: ReadRequest;
    reply: ReadCube;
  };
  "/api/cube/review": {
    request: CubeReviewRequest;
    reply: ReviewStr_;
  };
  "/api/cube/scan": {
    request: ScanRequest;
    reply: Scan;
  };
  "/api/cube/solve": {
    request: CubeSolveRequest;
    reply: CubeSolve;
    line: Queued | CubeSolve | Failure;
  };
  "/api/four/education": {
    request: FourPlayerChoice;
    reply: FourGame;
  };
  "/api/four/move": {
    request: FourMoveRequest;
    reply: MoveReplyInt_;
  };
  "/api/four/review": {
    request: FourGame;
    reply: ReviewInt_;
  };
  "/api/four/truth": {
    request: FourGame;
    reply: Truth;
  };
  "/api/gridworld/education": {
    request: WorldChoice;
    reply: Learning;
  };
  "/api/gridworld/learn": {
    request: LearnRequest;
    reply: Inside;
  };
  "/api/gridworld/move": {
    request: GridworldMoveRequest;
    reply: MoveReply_Literal_Up___Right___Down___Left___;
  };
  "/api/gridworld/new": {
    request: NewMapRequest;
    reply: CustomWorldOutput;
  };
  "/api/gridworld/review": {
    request: GridworldReviewRequest;
    reply: Review_Literal_Up___Right___Down___Left___;
  };
  "/api/gridworld/solve": {
    request: GridworldSolveRequest;
    reply: GridworldSolve;
  };
  "/api/gridworld/worlds": {
    reply: Worlds;
  };
  "/api/hanoi/education": {
    request: HanoiPosition;
    reply: Learning;
  };
  "/api/hanoi/move": {
    request: HanoiMoveRequest;
    reply: HanoiMove;
  };
  "/api/hanoi/review": {
    request: HanoiReviewRequest;
    reply: ReviewTupleInt_Int__;
  };
  "/api/hanoi/solve": {
    request: HanoiMoveRequest;
    reply: HanoiSolve;
  };
  "/api/lab/bandit": {
    request: BanditTraining;
    line: Queued | Started | Progress | Pooled | Finished | Failure;
  };
  "/api/lab/bandit/steps": {
    request: BanditStepping;
    line: Queued | Traced | Failure;
  };
  "/api/lab/bandit/table": {
    request: BanditUpload;
    reply: Opened;
  };
  "/api/lab/blackjack": {
    request: BlackjackTraining;
    line: Queued | Started | Progress | Pooled | Finished | Failure;
  };
  "/api/lab/blackjack/steps": {
    request: BlackjackStepping;
    line: Queued | Traced | Failure;
  };
  "/api/lab/blackjack/table": {
    request: BlackjackUpload;
    reply: Opened;
  };
  "/api/lab/cart-pole": {
    request: CartPoleTraining;
    line: Queued | Started | ScoredProgress | ScoredFinished | Failure;
  };
  "/api/lab/games": {
    reply: Catalogue;
  };
  "/api/lab/gridworld": {
    request: WorldTraining;
    line: Queued | Started | Progress | Pooled | Finished | Failure;
  };
  "/api/lab/gridworld/steps": {
    request: WorldStepping;
    line: Queued | Traced | Failure;
  };
  "/api/lab/gridworld/table": {
    request: WorldUpload;
    reply: Opened;
  };
  "/api/lab/hanoi": {
    request: HanoiTraining;
    line: Queued | Started | Progress | Pooled | Finished | Failure;
  };
  "/api/lab/hanoi/steps": {
    request: HanoiStepping;
    line: Queued | Traced | Failure;
  };
  "/api/lab/hanoi/table": {
    request: HanoiUpload;
    reply: Opened;
  };
  "/api/lab/link": {
    request: LinkRequest;
    reply: Link;
  };
  "/api/lab/map": {
    request: MapRequest;
    reply: CleanMap;
  };
  "/api/lab/mountain-car": {
    request: MountainCarTraining;
    line: Queued | Started | ScoredProgress | ScoredFinished | Failure;
  };
  "/api/lab/names": {
    request: PlanRequest;
    reply: Names;
  };
  "/api/lab/plan": {
    request: PlanRequest;
    reply: RunPlan1;
  };
  "/api/lab/random-walk": {
    request: RandomWalkTraining;
    line: Queued | Started | Progress | Pooled | Finished | Failure;
  };
  "/api/lab/random-walk/steps": {
    request: RandomWalkStepping;
    line: Queued | Traced | Failure;
  };
  "/api/lab/random-walk/table": {
    request: RandomWalkUpload;
    reply: Opened;
  };
  "/api/lab/sunflower": {
    request: SunflowerTraining;
    line: Queued | Started | Progress | Pooled | Finished | Failure;
  };
  "/api/lab/sunflower/steps": {
    request: SunflowerStepping;
    line: Queued | Traced | Failure;
  };
  "/api/lab/sunflower/table": {
    request: SunflowerUpload;
    reply: Opened;
  };
  "/api/lab/tic-tac-toe": {
    request: TicTacToeTraining;
    line: Queued | Started | Progress | Pooled | Finished | Failure;
  };
  "/api/lab/tic-tac-toe/steps": {
    request: TicTacToeStepping;
    line: Queued | Traced | Failure;
  };
  "/api/lab/tic-tac-toe/table": {
    request: TicTacToeUpload;
    reply: Opened;
  };
  "/api/mountain-car/agent": {
    request: NamedAgent;
    reply: AgentWeights;
  };
  "/api/mountain-car/move": {
    request: ObservationRequest;
    reply: MoveReplyInt_;
  };
  "/api/mountain-car/weights": {
    reply: AgentWeights;
  };
  "/api/random-walk/move": {
    request: MoveRequest;
    reply: MoveReply_Any_;
  };
  "/api/random-walk/review": {
    request: ReviewRequest;
    reply: Review_Any_;
  };
  "/api/sunflower/move": {
    request: SunflowerMoveRequest;
    reply: MoveReplyInt_;
  };
  "/api/sunflower/review": {
    request: SunflowerReviewRequest;
    reply: ReviewInt_;
  };
  "/api/tic-tac-toe/move": {
    request: MoveRequest;
    reply: MoveReply_Any_;
  };
  "/api/tic-tac-toe/review": {
    request: ReviewRequest;
    reply: Review_Any_;
  };
  "/health": {
    reply: Health;
  };
  "/healthz": {
    reply: Health;
  };
}
export interface AgentRecords {
  agents: {
    [k: string]: unknown;
  }[];
}
export interface InsideRequest {
  /**
   * The strongest by default.
   */
  agent?: string | null;
  /**
   * Hanoi above six disks gives the 729 states that include this one.
   */
  around?: number;
  game: "gridworld" | "hanoi" | "sunflower" | "bandit" | "blackjack" | "random-walk" | "tic-tac-toe";
  /**
   * The disks, "flower" or a world's name.
   */
  key: string;
  /**
   * Use a table saved during training, from 0.
   */
  snapshot?: number | null;
}
/**
 * Lists run by state, from `first`. Their rows run by action.
 */
export interface Inside {
  /**
   * True values, if best play follows.
   */
  best_play: number[][];
  first: number;
  learned: number[][];
  /**
   * The states in which its move is not a best one.
   */
  mistakes: number[];
  /**
   * True values, if its exploring play follows.
   */
  own_play: number[][] | null;
  policy: number[];
  q_matrix: number[][] | null;
  r_matrix: number[][] | null;
  record: TableRecord;
  /**
   * When each state joined the curriculum.
   */
  stages: number[] | null;
  visits: number[] | null;
}
/**
 * One table of an agent. Its arrays are named `KEY/q`, `KEY/visits` and so on.
 */
export interface TableRecord {
  curve: Curve;
  episodes: number;
  grade: Grade;
  key: string;
  limit: Limit;
  parameters: {
    [k: string]: unknown;
  };
  seed: number;
  settings: {
    [k: string]: unknown;
  };
  snapshots: Snapshot[];
  steps: number;
}
export interface Curve {
  x: number[];
  x_label: string;
  y: number[];
  y_label: string;
}
/**
 * How a policy does over all the positions in which its move matters.
 */
export interface Grade {
  best_from_start: number;
  finishes: number;
  from_start: number | null;
  optimal: number;
  perfect: number;
  positions: number;
}
/**
 * Which values the method converges to: best play's, or those of play that keeps exploring.
 */
export interface Limit {
  discount: number;
  epsilon: number | null;
  temperature: number | null;
}
/**
 * A moment in training at which the table was copied.
 */
export interface Snapshot {
  episodes: number;
  grade: Grade;
  steps: number;
}
export interface MoveRequest {
  /**
   * The strongest by default.
   */
  agent?: string | null;
  /**
   * The puzzle, if not the usual one.
   */
  key?: string | null;
  /**
   * Use a table saved during training, from 0.
   */
  snapshot?: number | null;
  /**
   * Its row in a table; the start by default.
   */
  state?: number | null;
}
export interface MoveReply_Any_ {
  move: unknown;
  /**
   * The learned value of each legal move.
   */
  values: MoveValue_Any_[];
}
export interface MoveValue_Any_ {
  move: unknown;
  value: number;
}
export interface ReviewRequest {
  /**
   * The puzzle, if not the usual one.
   */
  key?: string | null;
  /**
   * @maxItems 20000
   */
  moves: unknown[];
  /**
   * Which outcome each move had, from 0. A game with chance needs them.
   */
  outcomes?: number[] | null;
  /**
   * Its row in a table; the start by default.
   */
  state?: number | null;
}
export interface Review_Any_ {
  /**
   * One for each move.
   */
  moves: Verdict_Any_[];
  /**
   * How the game stood before the first move.
   */
  outlook: number;
}
export interface Verdict_Any_ {
  /**
   * A best move, where this one was a mistake.
   */
  better: {
    [k: string]: unknown;
  };
  comment: string;
  cost: number;
  /**
   * How the game stands after it, given best play.
   */
  outlook: number;
}
export interface NamedAgent {
  /**
   * The strongest by default.
   */
  agent?: string | null;
}
/**
 * All that it takes to play as the agent does. docs/control.md gives the arithmetic.
 */
export interface AgentWeights {
  /**
   * Flat, with the last index running fastest.
   */
  arrays: number[][];
  /**
   * And the one that becomes 1.
   */
  high: number[];
  kind: "network" | "tiles";
  /**
   * The value of each of a state's numbers that becomes -1.
   */
  low: number[];
  outputs: "values" | "preferences";
  /**
   * Those that it learned under.
   */
  rules: {
    [k: string]: unknown;
  };
  /**
   * Of each of `arrays`.
   */
  shapes: number[][];
}
export interface ObservationRequest {
  /**
   * The strongest by default.
   */
  agent?: string | null;
  /**
   * As Gymnasium gives it.
   *
   * @maxItems 100
   */
  observation: number[];
}
export interface MoveReplyInt_ {
  move: number;
  /**
   * The learned value of each legal move.
   */
  values: MoveValueInt_[];
}
export interface MoveValueInt_ {
  move: number;
  value: number;
}
export interface CubeInsideRequest {
  /**
   * "adi-beam" by default, "adi" or "walks".
   */
  agent?: string | null;
  /**
   * The stickers, in any six symbols: faces U R F D L B, each row by row.
   */
  facelets?: string | null;
  /**
   * @maxItems 200
   */
  moves?: string[];
  /**
   * Moves from solved.
   */
  scramble?: string | null;
  /**
   * A scramble's is 3 by default, or 2 in a review.
   */
  size?: (2 | 3) | null;
}
export interface Opinions {
  /**
   * Before each move, and after the last.
   */
  opinions: Opinion[];
}
/**
 * What the network alone makes of one cube.
 */
export interface Opinion {
  /**
   * Its estimate, in quarter turns.
   */
  distance: number;
  /**
   * Of each turn being right.
   */
  probabilities: {
    [k: string]: number;
  };
}
export interface ReadRequest {
  /**
   * A scramble's is 3 by default.
   */
  size?: (2 | 3) | null;
  /**
   * A scramble or facelets.
   */
  text: string;
}
export interface ReadCube {
  /**
   * What else the text could mean.
   */
  choices: Interpretation[];
  /**
   * Facelets as W, Y, R, O, G and B.
   */
  colours: string;
  /**
   * How the cube was read, in sentences.
   */
  notices: string[];
}
export interface Interpretation {
  label: string;
  /**
   * Says this alone, and can be sent in its turn.
   */
  text: string;
}
export interface CubeReviewRequest {
  /**
   * The stickers, in any six symbols: faces U R F D L B, each row by row.
   */
  facelets?: string | null;
  /**
   * @maxItems 20000
   */
  moves: string[];
  /**
   * Moves from solved.
   */
  scramble?: string | null;
  /**
   * A scramble's is 3 by default, or 2 in a review.
   */
  size?: (2 | 3) | null;
}
export interface ReviewStr_ {
  /**
   * One for each move.
   */
  moves: VerdictStr_[];
  /**
   * How the game stood before the first move.
   */
  outlook: number;
}
export interface VerdictStr_ {
  /**
   * A best move, where this one was a mistake.
   */
  better: string | null;
  comment: string;
  cost: number;
  /**
   * How the game stands after it, given best play.
   */
  outlook: number;
}
export interface ScanRequest {
  /**
   * The colour read at each sticker, in facelet order: 54, or 24.
   */
  rgb: number[][];
}
export interface Scan {
  /**
   * The colour of each reading, in the order sent.
   */
  as_sent: string;
  /**
   * Facelets as W, Y, R, O, G and B.
   */
  colours: string;
  /**
   * How the cube was read, in sentences.
   */
  notices: string[];
  /**
   * Each sticker's next likeliest colour.
   */
  otherwise: string;
  /**
   * The stickers to check, from 0.
   */
  unsure: number[];
}
export interface CubeSolveRequest {
  /**
   * "adi-beam" by default, "adi" or "walks".
   */
  agent?: string | null;
  /**
   * The stickers, in any six symbols: faces U R F D L B, each row by row.
   */
  facelets?: string | null;
  /**
   * Moves from solved.
   */
  scramble?: string | null;
  /**
   * A scramble's is 3 by default, or 2 in a review.
   */
  size?: (2 | 3) | null;
}
export interface CubeSolve {
  done: true;
  /**
   * Others were waiting, so the beam was narrower than usual.
   */
  hurried: boolean;
  /**
   * The positions that the network judged.
   */
  looked_at: number;
  moves: string[];
  /**
   * How the cube was read, in sentences.
   */
  notices: string[];
  quarter_turns: number;
  /**
   * Why the moves stop short.
   */
  reason: string | null;
  solved: boolean;
}
export interface Queued {
  /**
   * It waits for code to be compiled.
   */
  compiling: boolean;
  /**
   * How many requests are ahead of this one.
   */
  waiting: number;
}
/**
 * The last line of a stream that couldn't finish.
 */
export interface Failure {
  error: Problem;
}
/**
 * What went wrong. `detail` is fit to show to a player.
 */
export interface Problem {
  detail: string;
  status: number;
  title: string;
  type: string;
  [k: string]: unknown;
}
export interface FourPlayerChoice {
  /**
   * Its age in games of practice. The strongest by default.
   */
  agent?: string | null;
  /**
   * With one, it picks among nearly equal moves.
   */
  seed?: number | null;
}
export interface FourGame {
  /**
   * The columns played so far, from 0.
   */
  moves: number[];
}
export interface FourMoveRequest {
  /**
   * Its age in games of practice. The strongest by default.
   */
  agent?: string | null;
  /**
   * The columns played so far, from 0.
   */
  moves: number[];
  /**
   * With one, it picks among nearly equal moves.
   */
  seed?: number | null;
}
export interface ReviewInt_ {
  /**
   * One for each move.
   */
  moves: VerdictInt_[];
  /**
   * How the game stood before the first move.
   */
  outlook: number;
}
export interface VerdictInt_ {
  /**
   * A best move, where this one was a mistake.
   */
  better: number | null;
  comment: string;
  cost: number;
  /**
   * How the game stands after it, given best play.
   */
  outlook: number;
}
export interface Truth {
  /**
   * One for each legal move.
   */
  results: ColumnResult[];
}
export interface ColumnResult {
  move: number;
  /**
   * A win, a draw or a loss for its player, given best play.
   */
  result: -1 | 0 | 1;
}
export interface WorldChoice {
  world: string | CustomWorldInput;
}
export interface CustomWorldInput {
  /**
   * @maxItems 100
   */
  map: string[];
  rewards?: RewardsInput;
  /**
   * The chance that a move veers, to either side alike.
   */
  slip?: number;
  /**
   * How far each column blows up.
   *
   * @maxItems 100
   */
  wind?: number[];
}
export interface RewardsInput {
  cliff?: number;
  hole?: number;
  large?: number;
  small?: number;
  step?: number;
}
/**
 * Whole tries from the start or, if `steps` is given, moments of practice from everywhere.
 */
export interface Learning {
  /**
   * Each try's score or moves; or the share of best moves.
   */
  curve: number[];
  /**
   * How many neighbouring states each value stands for.
   */
  group: number;
  scenes: Scene[];
  steps: number[] | null;
}
export interface Scene {
  /**
   * A try's moves, as columns of the table.
   */
  actions: number[];
  after: Knowledge;
  /**
   * Its place on the curve, from 0.
   */
  at: number;
  before: Knowledge | null;
  /**
   * The moves of each try since the last scene.
   */
  earlier: number[][];
  /**
   * The moves from the start to where `actions` begin.
   */
  lead_in: number[];
}
/**
 * Lists run by state or, where `group` is above 1, give the best state of each group.
 */
export interface Knowledge {
  policy: number[];
  /**
   * Null where it knows no way to an ending.
   */
  values: (number | null)[];
}
export interface LearnRequest {
  world: CustomWorldInput;
}
export interface GridworldMoveRequest {
  /**
   * The strongest by default.
   */
  agent?: string | null;
  /**
   * Row and column, from 0.
   *
   * @minItems 2
   * @maxItems 2
   */
  cell: number[];
  /**
   * Use a table saved during training, from 0.
   */
  snapshot?: number | null;
  world: string;
}
export interface MoveReply_Literal_Up___Right___Down___Left___ {
  move: "up" | "right" | "down" | "left";
  /**
   * The learned value of each legal move.
   */
  values: MoveValue_Literal_Up___Right___Down___Left___[];
}
export interface MoveValue_Literal_Up___Right___Down___Left___ {
  move: "up" | "right" | "down" | "left";
  value: number;
}
export interface NewMapRequest {
  seed: number;
  size?: "small" | "medium" | "large";
}
export interface CustomWorldOutput {
  /**
   * @maxItems 100
   */
  map: string[];
  rewards: RewardsOutput;
  /**
   * The chance that a move veers, to either side alike.
   */
  slip: number;
  /**
   * How far each column blows up.
   *
   * @maxItems 100
   */
  wind: number[];
}
export interface RewardsOutput {
  cliff: number;
  hole: number;
  large: number;
  small: number;
  step: number;
}
export interface GridworldReviewRequest {
  /**
   * Row and column, from 0.
   *
   * @minItems 2
   * @maxItems 2
   */
  cell: number[];
  /**
   * The cell that each move entered. A slippery world needs them.
   */
  cells?: number[][] | null;
  /**
   * @maxItems 20000
   */
  moves: ("up" | "right" | "down" | "left")[];
  world: string | CustomWorldInput;
}
export interface Review_Literal_Up___Right___Down___Left___ {
  /**
   * One for each move.
   */
  moves: Verdict_Literal_Up___Right___Down___Left___[];
  /**
   * How the game stood before the first move.
   */
  outlook: number;
}
export interface Verdict_Literal_Up___Right___Down___Left___ {
  /**
   * A best move, where this one was a mistake.
   */
  better: ("up" | "right" | "down" | "left") | null;
  comment: string;
  cost: number;
  /**
   * How the game stands after it, given best play.
   */
  outlook: number;
}
export interface GridworldSolveRequest {
  /**
   * The strongest by default.
   */
  agent?: string | null;
  /**
   * Row and column, from 0.
   *
   * @minItems 2
   * @maxItems 2
   */
  cell: number[];
  /**
   * Decides each slip. Left out, it is drawn at random.
   */
  seed?: number | null;
  /**
   * Use a table saved during training, from 0.
   */
  snapshot?: number | null;
  world: string;
}
export interface GridworldSolve {
  /**
   * The cell that each move entered.
   */
  cells: number[][];
  moves: ("up" | "right" | "down" | "left")[];
  /**
   * Why the moves stop short.
   */
  reason: string | null;
  /**
   * Repeats this walk, in a slippery world.
   */
  seed: number | null;
  solved: boolean;
}
export interface Worlds {
  worlds: NamedWorld[];
}
export interface NamedWorld {
  /**
   * @maxItems 100
   */
  map: string[];
  name: string;
  rewards: RewardsOutput1;
  /**
   * The chance that a move veers, to either side alike.
   */
  slip: number;
  /**
   * How far each column blows up.
   *
   * @maxItems 100
   */
  wind: number[];
}
export interface RewardsOutput1 {
  cliff: number;
  hole: number;
  large: number;
  small: number;
  step: number;
}
export interface HanoiPosition {
  goal?: number;
  /**
   * Three pegs, each from bottom to top. Disk 0 is the smallest.
   *
   * @maxItems 64
   */
  pegs: number[][];
}
export interface HanoiMoveRequest {
  /**
   * The strongest by default.
   */
  agent?: string | null;
  goal?: number;
  /**
   * Three pegs, each from bottom to top. Disk 0 is the smallest.
   *
   * @maxItems 64
   */
  pegs: number[][];
  /**
   * Use a table saved during training, from 0.
   */
  snapshot?: number | null;
}
export interface HanoiMove {
  /**
   * @minItems 2
   * @maxItems 2
   */
  move: number[];
  /**
   * Why the move is illegal, if a broken agent chose it.
   */
  refused: string | null;
  /**
   * The learned value of each legal move.
   */
  values: MoveValueTupleInt_Int__[];
}
export interface MoveValueTupleInt_Int__ {
  /**
   * @minItems 2
   * @maxItems 2
   */
  move: number[];
  value: number;
}
export interface HanoiReviewRequest {
  goal?: number;
  /**
   * @maxItems 20000
   */
  moves: number[][];
  /**
   * Three pegs, each from bottom to top. Disk 0 is the smallest.
   *
   * @maxItems 64
   */
  pegs: number[][];
}
export interface ReviewTupleInt_Int__ {
  /**
   * One for each move.
   */
  moves: VerdictTupleInt_Int__[];
  /**
   * How the game stood before the first move.
   */
  outlook: number;
}
export interface VerdictTupleInt_Int__ {
  /**
   * A best move, where this one was a mistake.
   */
  better: number[] | null;
  comment: string;
  cost: number;
  /**
   * How the game stands after it, given best play.
   */
  outlook: number;
}
export interface HanoiSolve {
  moves: number[][];
  /**
   * Why the moves stop short.
   */
  reason: string | null;
  /**
   * The illegal move that a broken agent chose.
   */
  refused: number[] | null;
  solved: boolean;
}
export interface BanditTraining {
  /**
   * How a value is updated.
   */
  algorithm?:
    | (
        | "sample-average"
        | "ucb"
        | "gradient-bandit"
        | "policy-evaluation"
        | "policy-iteration"
        | "value-iteration"
        | "mc-prediction"
        | "monte-carlo"
        | "td-prediction"
        | "sarsa"
        | "q-learning"
        | "expected-sarsa"
        | "double-q"
        | "n-step-sarsa"
        | "dyna-q"
        | "optimistic-replay"
        | "sarsa-lambda"
        | "tile-sarsa"
        | "reinforce"
        | "actor-critic"
        | "dqn"
      )
    | null;
  /**
   * The learning rate α. Where it may be left out, values are averages.
   */
  alpha?: number | null;
  /**
   * How many there are to pull.
   */
  arms?: number;
  /**
   * Measure each result against a usual one.
   */
  baseline?: boolean | null;
  /**
   * How many remembered steps each update learns from.
   */
  batch?: number | null;
  /**
   * Stop after this many steps in all.
   */
  budget?: number;
  /**
   * How much UCB favours arms seldom pulled.
   */
  c?: number | null;
  /**
   * The same, for a critic or a baseline.
   */
  critic_rate?: number | null;
  /**
   * How many games to train for.
   */
  episodes?: number | null;
  /**
   * ε, the share of moves made at random.
   */
  epsilon?: number | null;
  /**
   * Begin each episode with a random move, from anywhere in play.
   */
  exploring_starts?: boolean | null;
  /**
   * Where ε ends up, in each stage of training.
   */
  final_epsilon?: number | null;
  /**
   * Where the temperature ends up, in each stage of training.
   */
  final_temperature?: number | null;
  /**
   * The discount γ.
   */
  gamma?: number | null;
  /**
   * The units in each of the network's two hidden layers.
   */
  hidden?: number | null;
  /**
   * What every value starts at. A high one makes it try everything.
   */
  initial_value?: number | null;
  /**
   * λ, how slowly traces fade.
   */
  lambda?: number | null;
  /**
   * The size of Adam's steps, for a network.
   */
  learning_rate?: number | null;
  /**
   * Decides what each arm is worth. By default it is the seed.
   */
  machine?: number | null;
  /**
   * An episode is cut short after this many steps.
   */
  max_steps?: number | null;
  /**
   * How many rewards each update waits for.
   */
  n?: number | null;
  /**
   * Added to what every arm is worth.
   */
  offset?: number;
  /**
   * How many remembered steps Dyna-Q replays after each real one.
   */
  planning_steps?: number | null;
  /**
   * The play to predict: random, each state's action, or each action's chance in each state.
   */
  policy?: string | null;
  /**
   * The named settings to start from.
   */
  recipe?: ("best" | "textbook") | null;
  /**
   * How many of its latest steps DQN remembers. With 1, there is no replay.
   */
  replay?: number | null;
  /**
   * The same seed gives the same table.
   */
  seed?: number;
  /**
   * How many, counting up from the seed.
   */
  seeds?: number;
  /**
   * How moves are picked while learning. Giving ε or a temperature implies it.
   */
  selection?: ("boltzmann" | "epsilon-greedy") | null;
  /**
   * The steps between copies to the target network. With 1, it is the network itself.
   */
  target_every?: number | null;
  /**
   * For Boltzmann selection: the higher, the more random.
   */
  temperature?: number | null;
  /**
   * The tiles across each of a state's numbers.
   */
  tiles?: number | null;
  /**
   * How many grids of tiles there are. They share α between them.
   */
  tilings?: number | null;
  /**
   * The pulls in one game.
   */
  turns?: number;
}
export interface Started {
  /**
   * The steps that each seed may take.
   */
  budget: number;
  /**
   * How many it will play, unless it sizes itself.
   */
  episodes: number | null;
  method: string;
  rules: {
    [k: string]: unknown;
  };
  /**
   * Every setting in use, but the map.
   */
  settings: {
    [k: string]: unknown;
  };
  /**
   * The map's first line, if it was skipped as a title.
   */
  title: string | null;
}
/**
 * One seed's news.
 */
export interface Progress {
  /**
   * The curve's new points.
   */
  points: Point[];
  /**
   * In each seed's last line.
   */
  result: Standing | null;
  seed: number;
  /**
   * Only the first seed sends frames.
   */
  table: Frame | null;
}
/**
 * A point of a table's curve. The referee's part in it is never shown to the learner.
 */
export interface Point {
  best_taken: number | null;
  episodes: number;
  error: number | null;
  estimate: number | null;
  falls: number;
  greedy: number | null;
  length: number | null;
  optimal: number;
  reward: number | null;
  steps: number;
}
/**
 * How far one seed has got, and the referee's grade for it.
 */
export interface Standing {
  episodes: number;
  /**
   * A prediction's, as a root mean square.
   */
  error: number | null;
  /**
   * Whether the budget, or the time limit, ended it.
   */
  exhausted: boolean;
  grade: Grade1;
  /**
   * Whether it plays as well as can be: alone from the start, or else everywhere.
   */
  mastered: boolean;
  /**
   * The grade's `optimal`, under that γ.
   */
  optimal_discounted: number;
  seed: number;
  steps: number;
  /**
   * What to tell the visitor, if it diverged.
   */
  trouble: string | null;
  /**
   * What the start is worth, under the run's own γ.
   */
  true_value: number;
}
/**
 * How a policy does over all the positions in which its move matters.
 */
export interface Grade1 {
  best_from_start: number;
  finishes: number;
  from_start: number | null;
  optimal: number;
  perfect: number;
  positions: number;
}
/**
 * A table at one moment of training. Lists run by state, and their rows by action.
 */
export interface Frame {
  /**
   * Trains this very table.
   */
  command: string;
  episodes: number;
  /**
   * A prediction's, as a root mean square.
   */
  error: number | null;
  /**
   * Whether the budget, or the time limit, ended it.
   */
  exhausted: boolean;
  grade: Grade2;
  /**
   * Whether it plays as well as can be: alone from the start, or else everywhere.
   */
  mastered: boolean;
  /**
   * The states in which its move is not a best one.
   */
  mistakes: number[];
  /**
   * The grade's `optimal`, under that γ.
   */
  optimal_discounted: number;
  policy: number[];
  /**
   * The learned values, to six figures.
   */
  q: number[][];
  seed: number;
  steps: number;
  /**
   * What to tell the visitor, if it diverged.
   */
  trouble: string | null;
  /**
   * What the start is worth, under the run's own γ.
   */
  true_value: number;
  /**
   * What they ought to be, if the table is small.
   */
  truth: number[][] | null;
  /**
   * The states of which it has learned nothing.
   */
  unexplored: number[];
}
/**
 * How a policy does over all the positions in which its move matters.
 */
export interface Grade2 {
  best_from_start: number;
  finishes: number;
  from_start: number | null;
  optimal: number;
  perfect: number;
  positions: number;
}
/**
 * Of over 100 seeds, only the first is sent by itself.
 */
export interface Pooled {
  /**
   * Their whole mean curve.
   */
  mean: Mean[];
  /**
   * How many have finished.
   */
  seeds: number;
}
/**
 * A point of the mean curve.
 */
export interface Mean {
  best_taken: number;
  episodes: number;
  length: number | null;
  reward: number | null;
  steps: number;
}
/**
 * The route and the file are the first seed's.
 */
export interface Finished {
  done: true;
  /**
   * Whether the budget, or the time limit, ended any seed.
   */
  exhausted: boolean;
  file: Download;
  results: Standing[];
  /**
   * Greedy play from the start; with two players, both sides'.
   */
  route: unknown[];
  /**
   * It is sure to finish, or never loses a game that it needn't.
   */
  solved: boolean;
  /**
   * Those on the route. With chance it is one sample.
   */
  states: number[];
  /**
   * Whether the time limit ended the run, with seeds to go.
   */
  timed_out: boolean;
}
export interface Download {
  /**
   * The .npz, which holds the exact table.
   */
  base64: string;
  name: string;
}
export interface BanditStepping {
  /**
   * The episodes to train for before the first update.
   */
  after?: number;
  /**
   * How a value is updated.
   */
  algorithm?:
    | (
        | "sample-average"
        | "ucb"
        | "gradient-bandit"
        | "policy-evaluation"
        | "policy-iteration"
        | "value-iteration"
        | "mc-prediction"
        | "monte-carlo"
        | "td-prediction"
        | "sarsa"
        | "q-learning"
        | "expected-sarsa"
        | "double-q"
        | "n-step-sarsa"
        | "dyna-q"
        | "optimistic-replay"
        | "sarsa-lambda"
        | "tile-sarsa"
        | "reinforce"
        | "actor-critic"
        | "dqn"
      )
    | null;
  /**
   * The learning rate α. Where it may be left out, values are averages.
   */
  alpha?: number | null;
  /**
   * How many there are to pull.
   */
  arms?: number;
  /**
   * Measure each result against a usual one.
   */
  baseline?: boolean | null;
  /**
   * How many remembered steps each update learns from.
   */
  batch?: number | null;
  /**
   * Stop after this many steps in all.
   */
  budget?: number;
  /**
   * How much UCB favours arms seldom pulled.
   */
  c?: number | null;
  /**
   * The same, for a critic or a baseline.
   */
  critic_rate?: number | null;
  /**
   * How many games to train for.
   */
  episodes?: number | null;
  /**
   * ε, the share of moves made at random.
   */
  epsilon?: number | null;
  /**
   * Begin each episode with a random move, from anywhere in play.
   */
  exploring_starts?: boolean | null;
  /**
   * Where ε ends up, in each stage of training.
   */
  final_epsilon?: number | null;
  /**
   * Where the temperature ends up, in each stage of training.
   */
  final_temperature?: number | null;
  /**
   * The discount γ.
   */
  gamma?: number | null;
  /**
   * The units in each of the network's two hidden layers.
   */
  hidden?: number | null;
  /**
   * What every value starts at. A high one makes it try everything.
   */
  initial_value?: number | null;
  /**
   * λ, how slowly traces fade.
   */
  lambda?: number | null;
  /**
   * The size of Adam's steps, for a network.
   */
  learning_rate?: number | null;
  /**
   * Decides what each arm is worth. By default it is the seed.
   */
  machine?: number | null;
  /**
   * An episode is cut short after this many steps.
   */
  max_steps?: number | null;
  /**
   * How many rewards each update waits for.
   */
  n?: number | null;
  /**
   * Added to what every arm is worth.
   */
  offset?: number;
  /**
   * How many remembered steps Dyna-Q replays after each real one.
   */
  planning_steps?: number | null;
  /**
   * The play to predict: random, each state's action, or each action's chance in each state.
   */
  policy?: string | null;
  /**
   * The named settings to start from.
   */
  recipe?: ("best" | "textbook") | null;
  /**
   * How many of its latest steps DQN remembers. With 1, there is no replay.
   */
  replay?: number | null;
  /**
   * The same seed gives the same table.
   */
  seed?: number;
  /**
   * How moves are picked while learning. Giving ε or a temperature implies it.
   */
  selection?: ("boltzmann" | "epsilon-greedy") | null;
  /**
   * The next episode's updates to pass over; -1 for all but its last.
   */
  skip?: number;
  /**
   * The steps between copies to the target network. With 1, it is the network itself.
   */
  target_every?: number | null;
  /**
   * For Boltzmann selection: the higher, the more random.
   */
  temperature?: number | null;
  /**
   * The tiles across each of a state's numbers.
   */
  tiles?: number | null;
  /**
   * How many grids of tiles there are. They share α between them.
   */
  tilings?: number | null;
  /**
   * The pulls in one game.
   */
  turns?: number;
}
export interface Traced {
  /**
   * Whether they stop part of the way through one long episode.
   */
  cut: boolean;
  done: true;
  /**
   * Whether the run ends with their last episode.
   */
  last: boolean;
  /**
   * Policy iteration's own, at the same moment.
   */
  policy: number[] | null;
  /**
   * The table before the first update, to six figures.
   */
  q: number[][];
  /**
   * The updates of their first episode that came before.
   */
  skipped: number;
  /**
   * Empty, if the budget ran out first.
   */
  updates: WorkedUpdate[];
}
/**
 * new = old + alpha × (target - old)
 */
export interface WorkedUpdate {
  action: number;
  /**
   * The state's new action in `policy`, if it changes.
   */
  adopted: number | null;
  alpha: number;
  episode: number;
  kind: "step" | "trace" | "replay" | "sweep" | "evaluate" | "improve";
  new: number;
  next_state: number | null;
  note: string;
  old: number;
  /**
   * Null unless it learns from a step of this move.
   */
  reward: number | null;
  /**
   * The new value in `q`, which is the mean of Double Q's two.
   */
  shown: number;
  state: number;
  target: number;
  working: Working[];
}
/**
 * A line of arithmetic: the rule in words, and then sum = value.
 */
export interface Working {
  rule: string;
  sum: string;
  value: string;
}
export interface BanditUpload {
  /**
   * How many there are to pull.
   */
  arms?: number;
  /**
   * A .npy, .npz, CSV or JSON file of up to 2 MB.
   */
  base64: string;
  /**
   * The discount γ.
   */
  gamma?: number | null;
  /**
   * Decides what each arm is worth. By default it is the seed.
   */
  machine?: number | null;
  /**
   * The file's name, which plays no part.
   */
  name?: string;
  /**
   * Added to what every arm is worth.
   */
  offset?: number;
  /**
   * The pulls in one game.
   */
  turns?: number;
}
export interface Opened {
  /**
   * Why its values are wrong, likeliest first.
   */
  findings: Finding[];
  /**
   * How the file was read, where that took a decision.
   */
  notices: string[];
  rules: {
    [k: string]: unknown;
  };
  table: MarkedTable;
}
export interface Finding {
  estimate: number | null;
  kind: string;
  message: string;
  states: unknown[];
}
export interface MarkedTable {
  grade: Grade;
  mastered: boolean;
  mistakes: number[];
  policy: number[];
  /**
   * To six figures. A policy has 1 for its action, and 0 otherwise.
   */
  q: number[][];
}
export interface BlackjackTraining {
  /**
   * How a value is updated.
   */
  algorithm?:
    | (
        | "sample-average"
        | "ucb"
        | "gradient-bandit"
        | "policy-evaluation"
        | "policy-iteration"
        | "value-iteration"
        | "mc-prediction"
        | "monte-carlo"
        | "td-prediction"
        | "sarsa"
        | "q-learning"
        | "expected-sarsa"
        | "double-q"
        | "n-step-sarsa"
        | "dyna-q"
        | "optimistic-replay"
        | "sarsa-lambda"
        | "tile-sarsa"
        | "reinforce"
        | "actor-critic"
        | "dqn"
      )
    | null;
  /**
   * The learning rate α. Where it may be left out, values are averages.
   */
  alpha?: number | null;
  /**
   * Measure each result against a usual one.
   */
  baseline?: boolean | null;
  /**
   * How many remembered steps each update learns from.
   */
  batch?: number | null;
  /**
   * Stop after this many steps in all.
   */
  budget?: number;
  /**
   * How much UCB favours arms seldom pulled.
   */
  c?: number | null;
  /**
   * The same, for a critic or a baseline.
   */
  critic_rate?: number | null;
  /**
   * How many games to train for.
   */
  episodes?: number | null;
  /**
   * ε, the share of moves made at random.
   */
  epsilon?: number | null;
  /**
   * Begin each episode with a random move, from anywhere in play.
   */
  exploring_starts?: boolean | null;
  /**
   * Where ε ends up, in each stage of training.
   */
  final_epsilon?: number | null;
  /**
   * Where the temperature ends up, in each stage of training.
   */
  final_temperature?: number | null;
  /**
   * The discount γ.
   */
  gamma?: number | null;
  /**
   * The units in each of the network's two hidden layers.
   */
  hidden?: number | null;
  /**
   * What every value starts at. A high one makes it try everything.
   */
  initial_value?: number | null;
  /**
   * λ, how slowly traces fade.
   */
  lambda?: number | null;
  /**
   * The size of Adam's steps, for a network.
   */
  learning_rate?: number | null;
  /**
   * An episode is cut short after this many steps.
   */
  max_steps?: number | null;
  /**
   * How many rewards each update waits for.
   */
  n?: number | null;
  /**
   * A natural that wins pays 1.5, unless sab is on.
   */
  natural?: boolean;
  /**
   * How many remembered steps Dyna-Q replays after each real one.
   */
  planning_steps?: number | null;
  /**
   * The play to predict: random, each state's action, or each action's chance in each state.
   */
  policy?: string | null;
  /**
   * The named settings to start from.
   */
  recipe?: ("best" | "textbook") | null;
  /**
   * How many of its latest steps DQN remembers. With 1, there is no replay.
   */
  replay?: number | null;
  /**
   * As in the book, a natural beats a dealer's other 21s.
   */
  sab?: boolean;
  /**
   * The same seed gives the same table.
   */
  seed?: number;
  /**
   * How many, counting up from the seed.
   */
  seeds?: number;
  /**
   * How moves are picked while learning. Giving ε or a temperature implies it.
   */
  selection?: ("boltzmann" | "epsilon-greedy") | null;
  /**
   * The steps between copies to the target network. With 1, it is the network itself.
   */
  target_every?: number | null;
  /**
   * For Boltzmann selection: the higher, the more random.
   */
  temperature?: number | null;
  /**
   * The tiles across each of a state's numbers.
   */
  tiles?: number | null;
  /**
   * How many grids of tiles there are. They share α between them.
   */
  tilings?: number | null;
}
export interface BlackjackStepping {
  /**
   * The episodes to train for before the first update.
   */
  after?: number;
  /**
   * How a value is updated.
   */
  algorithm?:
    | (
        | "sample-average"
        | "ucb"
        | "gradient-bandit"
        | "policy-evaluation"
        | "policy-iteration"
        | "value-iteration"
        | "mc-prediction"
        | "monte-carlo"
        | "td-prediction"
        | "sarsa"
        | "q-learning"
        | "expected-sarsa"
        | "double-q"
        | "n-step-sarsa"
        | "dyna-q"
        | "optimistic-replay"
        | "sarsa-lambda"
        | "tile-sarsa"
        | "reinforce"
        | "actor-critic"
        | "dqn"
      )
    | null;
  /**
   * The learning rate α. Where it may be left out, values are averages.
   */
  alpha?: number | null;
  /**
   * Measure each result against a usual one.
   */
  baseline?: boolean | null;
  /**
   * How many remembered steps each update learns from.
   */
  batch?: number | null;
  /**
   * Stop after this many steps in all.
   */
  budget?: number;
  /**
   * How much UCB favours arms seldom pulled.
   */
  c?: number | null;
  /**
   * The same, for a critic or a baseline.
   */
  critic_rate?: number | null;
  /**
   * How many games to train for.
   */
  episodes?: number | null;
  /**
   * ε, the share of moves made at random.
   */
  epsilon?: number | null;
  /**
   * Begin each episode with a random move, from anywhere in play.
   */
  exploring_starts?: boolean | null;
  /**
   * Where ε ends up, in each stage of training.
   */
  final_epsilon?: number | null;
  /**
   * Where the temperature ends up, in each stage of training.
   */
  final_temperature?: number | null;
  /**
   * The discount γ.
   */
  gamma?: number | null;
  /**
   * The units in each of the network's two hidden layers.
   */
  hidden?: number | null;
  /**
   * What every value starts at. A high one makes it try everything.
   */
  initial_value?: number | null;
  /**
   * λ, how slowly traces fade.
   */
  lambda?: number | null;
  /**
   * The size of Adam's steps, for a network.
   */
  learning_rate?: number | null;
  /**
   * An episode is cut short after this many steps.
   */
  max_steps?: number | null;
  /**
   * How many rewards each update waits for.
   */
  n?: number | null;
  /**
   * A natural that wins pays 1.5, unless sab is on.
   */
  natural?: boolean;
  /**
   * How many remembered steps Dyna-Q replays after each real one.
   */
  planning_steps?: number | null;
  /**
   * The play to predict: random, each state's action, or each action's chance in each state.
   */
  policy?: string | null;
  /**
   * The named settings to start from.
   */
  recipe?: ("best" | "textbook") | null;
  /**
   * How many of its latest steps DQN remembers. With 1, there is no replay.
   */
  replay?: number | null;
  /**
   * As in the book, a natural beats a dealer's other 21s.
   */
  sab?: boolean;
  /**
   * The same seed gives the same table.
   */
  seed?: number;
  /**
   * How moves are picked while learning. Giving ε or a temperature implies it.
   */
  selection?: ("boltzmann" | "epsilon-greedy") | null;
  /**
   * The next episode's updates to pass over; -1 for all but its last.
   */
  skip?: number;
  /**
   * The steps between copies to the target network. With 1, it is the network itself.
   */
  target_every?: number | null;
  /**
   * For Boltzmann selection: the higher, the more random.
   */
  temperature?: number | null;
  /**
   * The tiles across each of a state's numbers.
   */
  tiles?: number | null;
  /**
   * How many grids of tiles there are. They share α between them.
   */
  tilings?: number | null;
}
export interface BlackjackUpload {
  /**
   * A .npy, .npz, CSV or JSON file of up to 2 MB.
   */
  base64: string;
  /**
   * The discount γ.
   */
  gamma?: number | null;
  /**
   * The file's name, which plays no part.
   */
  name?: string;
  /**
   * A natural that wins pays 1.5, unless sab is on.
   */
  natural?: boolean;
  /**
   * As in the book, a natural beats a dealer's other 21s.
   */
  sab?: boolean;
}
export interface CartPoleTraining {
  /**
   * How a value is updated.
   */
  algorithm?:
    | (
        | "sample-average"
        | "ucb"
        | "gradient-bandit"
        | "policy-evaluation"
        | "policy-iteration"
        | "value-iteration"
        | "mc-prediction"
        | "monte-carlo"
        | "td-prediction"
        | "sarsa"
        | "q-learning"
        | "expected-sarsa"
        | "double-q"
        | "n-step-sarsa"
        | "dyna-q"
        | "optimistic-replay"
        | "sarsa-lambda"
        | "tile-sarsa"
        | "reinforce"
        | "actor-critic"
        | "dqn"
      )
    | null;
  /**
   * The learning rate α. Where it may be left out, values are averages.
   */
  alpha?: number | null;
  /**
   * Learn a baseline, and judge each move against it.
   */
  baseline?: boolean | null;
  /**
   * How many remembered steps each update learns from.
   */
  batch?: number | null;
  /**
   * Stop after this many steps in all.
   */
  budget?: number;
  /**
   * The same, for a critic or a baseline.
   */
  critic_rate?: number | null;
  /**
   * How many games to train for.
   */
  episodes?: number | null;
  /**
   * ε, the share of moves made at random.
   */
  epsilon?: number | null;
  /**
   * Begin each episode with a random move, from anywhere in play.
   */
  exploring_starts?: boolean | null;
  /**
   * Where ε ends up, in each stage of training.
   */
  final_epsilon?: number | null;
  /**
   * Where the temperature ends up, in each stage of training.
   */
  final_temperature?: number | null;
  /**
   * The discount γ.
   */
  gamma?: number | null;
  /**
   * The units in each of the network's two hidden layers.
   */
  hidden?: number | null;
  /**
   * What every value starts at. A high one makes it try everything.
   */
  initial_value?: number | null;
  /**
   * End with the weights that tested best, and not with the last.
   */
  keep_best?: boolean | null;
  /**
   * λ, how slowly traces fade.
   */
  lambda?: number | null;
  /**
   * The size of Adam's steps, for a network.
   */
  learning_rate?: number | null;
  /**
   * An episode is cut short after this many steps.
   */
  max_steps?: number | null;
  /**
   * In metres.
   */
  pole_length?: number;
  /**
   * The named settings to start from.
   */
  recipe?: ("best" | "textbook") | null;
  /**
   * How many of its latest steps DQN remembers. With 1, there is no replay.
   */
  replay?: number | null;
  /**
   * The same seed gives the same table.
   */
  seed?: number;
  /**
   * How many, counting up from the seed.
   */
  seeds?: number;
  /**
   * How moves are picked while learning. Giving ε or a temperature implies it.
   */
  selection?: ("boltzmann" | "epsilon-greedy") | null;
  /**
   * Stop when a test's mean score reaches this.
   */
  stop_at?: number | null;
  /**
   * The steps between copies to the target network. With 1, it is the network itself.
   */
  target_every?: number | null;
  /**
   * For Boltzmann selection: the higher, the more random.
   */
  temperature?: number | null;
  /**
   * At each point of the curve, greedy play is tested on this many episodes.
   */
  tests?: number | null;
  /**
   * The tiles across each of a state's numbers.
   */
  tiles?: number | null;
  /**
   * How many grids of tiles there are. They share α between them.
   */
  tilings?: number | null;
}
/**
 * One seed's news.
 */
export interface ScoredProgress {
  /**
   * The curve's new points.
   */
  points: ScoredPoint[];
  /**
   * In each seed's last line.
   */
  result: ScoredStanding | null;
  seed: number;
  /**
   * Only the first seed sends frames.
   */
  table: ScoredFrame | null;
}
export interface ScoredPoint {
  episodes: number;
  estimate: number | null;
  greedy: number;
  length: number | null;
  reward: number | null;
  steps: number;
}
/**
 * How far one seed has got, and how it tests.
 */
export interface ScoredStanding {
  episodes: number;
  /**
   * Whether the budget, or the time limit, ended it.
   */
  exhausted: boolean;
  /**
   * The episode after which these weights were copied.
   */
  kept_after: number;
  /**
   * Whether `score` reaches it.
   */
  mastered: boolean;
  /**
   * The mean at which Gymnasium calls the game solved.
   */
  pass_mark: number;
  /**
   * Greedy play's mean. At the end, from 100 new starts.
   */
  score: number;
  seed: number;
  steps: number;
  /**
   * What to tell the visitor, if it diverged.
   */
  trouble: string | null;
}
/**
 * The learner at one moment. The last frame shows the weights that the run keeps.
 */
export interface ScoredFrame {
  /**
   * Trains these very weights.
   */
  command: string;
  episodes: number;
  /**
   * Whether the budget, or the time limit, ended it.
   */
  exhausted: boolean;
  /**
   * The episode after which these weights were copied.
   */
  kept_after: number;
  landscape: Landscape;
  /**
   * Whether `score` reaches it.
   */
  mastered: boolean;
  /**
   * The mean at which Gymnasium calls the game solved.
   */
  pass_mark: number;
  /**
   * The states of one episode of greedy play.
   */
  played: number[][];
  /**
   * Greedy play's mean. At the end, from 100 new starts.
   */
  score: number;
  seed: number;
  steps: number;
  /**
   * The states of its latest real episode, up to the step limit.
   */
  tried: number[][];
  /**
   * What to tell the visitor, if it diverged.
   */
  trouble: string | null;
}
/**
 * Over two of a state's numbers, with any others at 0. Lists run by `y` and then by `x`.
 */
export interface Landscape {
  policy: number[][];
  /**
   * Which of a state's numbers `x` and `y` are.
   *
   * @minItems 2
   * @maxItems 2
   */
  quantities: number[];
  /**
   * Each state's. Null for a policy with no critic.
   */
  values: number[][] | null;
  x: number[];
  y: number[];
}
/**
 * The agent and the file are the first seed's.
 */
export interface ScoredFinished {
  agent: AgentWeights;
  done: true;
  /**
   * Whether the budget, or the time limit, ended any seed.
   */
  exhausted: boolean;
  file: Download;
  results: ScoredStanding[];
  /**
   * Whether its score reaches the pass mark.
   */
  solved: boolean;
  /**
   * Whether the time limit ended the run, with seeds to go.
   */
  timed_out: boolean;
}
export interface Catalogue {
  games: LabGame[];
}
export interface LabGame {
  fields: {
    [k: string]: FormField;
  };
  /**
   * Without a view of its own, it gets the plain one.
   */
  has_view: boolean;
  name: string;
  plan: RunPlan;
  presets: LabPreset[];
  title: string;
}
/**
 * One setting of a game.
 */
export interface FormField {
  description: string;
  max: number;
  min: number;
  /**
   * Each with its title.
   */
  options: {
    [k: string]: string;
  } | null;
  role: "rules" | "learning" | "run";
  type: string;
}
/**
 * What its form holds at first.
 */
export interface RunPlan {
  actions: number;
  /**
   * The settings that would have an effect.
   */
  applicable: string[];
  /**
   * By setting: why the lab would refuse it.
   */
  errors: {
    [k: string]: string;
  };
  game: string;
  /**
   * Whether step mode can follow it, as it can a table.
   */
  has_steps: boolean;
  /**
   * The highest values that depend on other settings.
   */
  limits: {
    [k: string]: number;
  };
  /**
   * What a planner has in place of an episode.
   */
  planner_round: string | null;
  /**
   * It learns a value for each state, and chooses no moves.
   */
  predicts: boolean;
  /**
   * The recipe's description.
   */
  recipe: string;
  /**
   * Those that a table is graded under.
   */
  rule_settings: {
    [k: string]: boolean | number | string;
  };
  rules: {
    [k: string]: unknown;
  };
  /**
   * The recipe, and whatever else it takes to name this run.
   */
  settings: {
    [k: string]: boolean | number | string;
  };
  /**
   * The rows of its table, or 0 if it has none.
   */
  states: number;
  /**
   * What an update aims at, unless the recipe chooses.
   */
  target: string | null;
  /**
   * Those in use, with the defaults filled in.
   */
  values: {
    [k: string]: boolean | number | string;
  };
}
export interface LabPreset {
  chapter: string;
  lesson: string;
  /**
   * What follows the #.
   */
  link: string;
  question: string;
  /**
   * Each run's settings, as its plan gives them.
   */
  runs: {
    [k: string]: boolean | number | string;
  }[];
  title: string;
}
export interface WorldTraining {
  /**
   * How a value is updated.
   */
  algorithm?:
    | (
        | "sample-average"
        | "ucb"
        | "gradient-bandit"
        | "policy-evaluation"
        | "policy-iteration"
        | "value-iteration"
        | "mc-prediction"
        | "monte-carlo"
        | "td-prediction"
        | "sarsa"
        | "q-learning"
        | "expected-sarsa"
        | "double-q"
        | "n-step-sarsa"
        | "dyna-q"
        | "optimistic-replay"
        | "sarsa-lambda"
        | "tile-sarsa"
        | "reinforce"
        | "actor-critic"
        | "dqn"
      )
    | null;
  /**
   * The learning rate α. Where it may be left out, values are averages.
   */
  alpha?: number | null;
  /**
   * Measure each result against a usual one.
   */
  baseline?: boolean | null;
  /**
   * How many remembered steps each update learns from.
   */
  batch?: number | null;
  /**
   * Stop after this many steps in all.
   */
  budget?: number;
  /**
   * How much UCB favours arms seldom pulled.
   */
  c?: number | null;
  /**
   * The reward for a cliff: the world's own by default, or -100 on a map.
   */
  cliff_reward?: number | null;
  /**
   * The same, for a critic or a baseline.
   */
  critic_rate?: number | null;
  /**
   * The learning rate for a fall, in place of α.
   */
  disaster_alpha?: number | null;
  /**
   * How many games to train for.
   */
  episodes?: number | null;
  /**
   * ε, the share of moves made at random.
   */
  epsilon?: number | null;
  /**
   * Begin each episode with a random move, from anywhere in play.
   */
  exploring_starts?: boolean | null;
  /**
   * Where ε ends up, in each stage of training.
   */
  final_epsilon?: number | null;
  /**
   * Where the temperature ends up, in each stage of training.
   */
  final_temperature?: number | null;
  /**
   * The discount γ.
   */
  gamma?: number | null;
  /**
   * The learning rate for a step into a goal, in place of α.
   */
  goal_alpha?: number | null;
  /**
   * The units in each of the network's two hidden layers.
   */
  hidden?: number | null;
  /**
   * The reward for a hole: the world's own by default, or -100 on a map.
   */
  hole_reward?: number | null;
  /**
   * What every value starts at. A high one makes it try everything.
   */
  initial_value?: number | null;
  /**
   * λ, how slowly traces fade.
   */
  lambda?: number | null;
  /**
   * The reward for the large goal, a star: the world's own by default, or 500 on a map.
   */
  large_reward?: number | null;
  /**
   * The size of Adam's steps, for a network.
   */
  learning_rate?: number | null;
  /**
   * A map of your own, as text.
   */
  map?: string | null;
  /**
   * An episode is cut short after this many steps.
   */
  max_steps?: number | null;
  /**
   * How many rewards each update waits for.
   */
  n?: number | null;
  /**
   * How many remembered steps Dyna-Q replays after each real one.
   */
  planning_steps?: number | null;
  /**
   * The play to predict: random, each state's action, or each action's chance in each state.
   */
  policy?: string | null;
  /**
   * The named settings to start from.
   */
  recipe?: ("best" | "textbook" | "journal") | null;
  /**
   * How many of its latest steps DQN remembers. With 1, there is no replay.
   */
  replay?: number | null;
  /**
   * The same seed gives the same table.
   */
  seed?: number;
  /**
   * How many, counting up from the seed.
   */
  seeds?: number;
  /**
   * How moves are picked while learning. Giving ε or a temperature implies it.
   */
  selection?: ("boltzmann" | "epsilon-greedy") | null;
  /**
   * The chance that a move veers, to either side alike.
   */
  slip?: number | null;
  /**
   * The reward for the small goal, a coin: the world's own by default, or 200 on a map.
   */
  small_reward?: number | null;
  /**
   * The reward for a step: the world's own by default, or -1 on a map.
   */
  step_reward?: number | null;
  /**
   * The steps between copies to the target network. With 1, it is the network itself.
   */
  target_every?: number | null;
  /**
   * For Boltzmann selection: the higher, the more random.
   */
  temperature?: number | null;
  /**
   * The tiles across each of a state's numbers.
   */
  tiles?: number | null;
  /**
   * How many grids of tiles there are. They share α between them.
   */
  tilings?: number | null;
  /**
   * How far each column blows upwards, a digit for each, as in 0001112210; or 0 for no wind.
   */
  wind?: string | null;
  /**
   * A shipped world: two-goals, unless a map is given.
   */
  world?:
    | (
        | "meadow"
        | "cliff"
        | "two-goals"
        | "canyon"
        | "four-by-three"
        | "frozen-lake"
        | "frozen-lake-8"
        | "windy"
        | "dyna-maze"
      )
    | null;
}
export interface WorldStepping {
  /**
   * The episodes to train for before the first update.
   */
  after?: number;
  /**
   * How a value is updated.
   */
  algorithm?:
    | (
        | "sample-average"
        | "ucb"
        | "gradient-bandit"
        | "policy-evaluation"
        | "policy-iteration"
        | "value-iteration"
        | "mc-prediction"
        | "monte-carlo"
        | "td-prediction"
        | "sarsa"
        | "q-learning"
        | "expected-sarsa"
        | "double-q"
        | "n-step-sarsa"
        | "dyna-q"
        | "optimistic-replay"
        | "sarsa-lambda"
        | "tile-sarsa"
        | "reinforce"
        | "actor-critic"
        | "dqn"
      )
    | null;
  /**
   * The learning rate α. Where it may be left out, values are averages.
   */
  alpha?: number | null;
  /**
   * Measure each result against a usual one.
   */
  baseline?: boolean | null;
  /**
   * How many remembered steps each update learns from.
   */
  batch?: number | null;
  /**
   * Stop after this many steps in all.
   */
  budget?: number;
  /**
   * How much UCB favours arms seldom pulled.
   */
  c?: number | null;
  /**
   * The reward for a cliff: the world's own by default, or -100 on a map.
   */
  cliff_reward?: number | null;
  /**
   * The same, for a critic or a baseline.
   */
  critic_rate?: number | null;
  /**
   * The learning rate for a fall, in place of α.
   */
  disaster_alpha?: number | null;
  /**
   * How many games to train for.
   */
  episodes?: number | null;
  /**
   * ε, the share of moves made at random.
   */
  epsilon?: number | null;
  /**
   * Begin each episode with a random move, from anywhere in play.
   */
  exploring_starts?: boolean | null;
  /**
   * Where ε ends up, in each stage of training.
   */
  final_epsilon?: number | null;
  /**
   * Where the temperature ends up, in each stage of training.
   */
  final_temperature?: number | null;
  /**
   * The discount γ.
   */
  gamma?: number | null;
  /**
   * The learning rate for a step into a goal, in place of α.
   */
  goal_alpha?: number | null;
  /**
   * The units in each of the network's two hidden layers.
   */
  hidden?: number | null;
  /**
   * The reward for a hole: the world's own by default, or -100 on a map.
   */
  hole_reward?: number | null;
  /**
   * What every value starts at. A high one makes it try everything.
   */
  initial_value?: number | null;
  /**
   * λ, how slowly traces fade.
   */
  lambda?: number | null;
  /**
   * The reward for the large goal, a star: the world's own by default, or 500 on a map.
   */
  large_reward?: number | null;
  /**
   * The size of Adam's steps, for a network.
   */
  learning_rate?: number | null;
  /**
   * A map of your own, as text.
   */
  map?: string | null;
  /**
   * An episode is cut short after this many steps.
   */
  max_steps?: number | null;
  /**
   * How many rewards each update waits for.
   */
  n?: number | null;
  /**
   * How many remembered steps Dyna-Q replays after each real one.
   */
  planning_steps?: number | null;
  /**
   * The play to predict: random, each state's action, or each action's chance in each state.
   */
  policy?: string | null;
  /**
   * The named settings to start from.
   */
  recipe?: ("best" | "textbook" | "journal") | null;
  /**
   * How many of its latest steps DQN remembers. With 1, there is no replay.
   */
  replay?: number | null;
  /**
   * The same seed gives the same table.
   */
  seed?: number;
  /**
   * How moves are picked while learning. Giving ε or a temperature implies it.
   */
  selection?: ("boltzmann" | "epsilon-greedy") | null;
  /**
   * The next episode's updates to pass over; -1 for all but its last.
   */
  skip?: number;
  /**
   * The chance that a move veers, to either side alike.
   */
  slip?: number | null;
  /**
   * The reward for the small goal, a coin: the world's own by default, or 200 on a map.
   */
  small_reward?: number | null;
  /**
   * The reward for a step: the world's own by default, or -1 on a map.
   */
  step_reward?: number | null;
  /**
   * The steps between copies to the target network. With 1, it is the network itself.
   */
  target_every?: number | null;
  /**
   * For Boltzmann selection: the higher, the more random.
   */
  temperature?: number | null;
  /**
   * The tiles across each of a state's numbers.
   */
  tiles?: number | null;
  /**
   * How many grids of tiles there are. They share α between them.
   */
  tilings?: number | null;
  /**
   * How far each column blows upwards, a digit for each, as in 0001112210; or 0 for no wind.
   */
  wind?: string | null;
  /**
   * A shipped world: two-goals, unless a map is given.
   */
  world?:
    | (
        | "meadow"
        | "cliff"
        | "two-goals"
        | "canyon"
        | "four-by-three"
        | "frozen-lake"
        | "frozen-lake-8"
        | "windy"
        | "dyna-maze"
      )
    | null;
}
export interface WorldUpload {
  /**
   * A .npy, .npz, CSV or JSON file of up to 2 MB.
   */
  base64: string;
  /**
   * The reward for a cliff: the world's own by default, or -100 on a map.
   */
  cliff_reward?: number | null;
  /**
   * The discount γ.
   */
  gamma?: number | null;
  /**
   * The reward for a hole: the world's own by default, or -100 on a map.
   */
  hole_reward?: number | null;
  /**
   * The reward for the large goal, a star: the world's own by default, or 500 on a map.
   */
  large_reward?: number | null;
  /**
   * A map of your own, as text.
   */
  map?: string | null;
  /**
   * The file's name, which plays no part.
   */
  name?: string;
  /**
   * The chance that a move veers, to either side alike.
   */
  slip?: number | null;
  /**
   * The reward for the small goal, a coin: the world's own by default, or 200 on a map.
   */
  small_reward?: number | null;
  /**
   * The reward for a step: the world's own by default, or -1 on a map.
   */
  step_reward?: number | null;
  /**
   * How far each column blows upwards, a digit for each, as in 0001112210; or 0 for no wind.
   */
  wind?: string | null;
  /**
   * A shipped world: two-goals, unless a map is given.
   */
  world?:
    | (
        | "meadow"
        | "cliff"
        | "two-goals"
        | "canyon"
        | "four-by-three"
        | "frozen-lake"
        | "frozen-lake-8"
        | "windy"
        | "dyna-maze"
      )
    | null;
}
export interface HanoiTraining {
  /**
   * How a value is updated.
   */
  algorithm?:
    | (
        | "sample-average"
        | "ucb"
        | "gradient-bandit"
        | "policy-evaluation"
        | "policy-iteration"
        | "value-iteration"
        | "mc-prediction"
        | "monte-carlo"
        | "td-prediction"
        | "sarsa"
        | "q-learning"
        | "expected-sarsa"
        | "double-q"
        | "n-step-sarsa"
        | "dyna-q"
        | "optimistic-replay"
        | "sarsa-lambda"
        | "tile-sarsa"
        | "reinforce"
        | "actor-critic"
        | "dqn"
      )
    | null;
  /**
   * The learning rate α. Where it may be left out, values are averages.
   */
  alpha?: number | null;
  /**
   * Measure each result against a usual one.
   */
  baseline?: boolean | null;
  /**
   * How many remembered steps each update learns from.
   */
  batch?: number | null;
  /**
   * Stop after this many steps in all.
   */
  budget?: number;
  /**
   * How much UCB favours arms seldom pulled.
   */
  c?: number | null;
  /**
   * The same, for a critic or a baseline.
   */
  critic_rate?: number | null;
  /**
   * Where episodes start: at the tidy start; with one more disk off the tower at each stage; or one move back from the positions learned so far.
   */
  curriculum?: ("none" | "reverse" | "widening") | null;
  /**
   * The tower's height.
   */
  disks?: number;
  /**
   * How many games to train for.
   */
  episodes?: number | null;
  /**
   * ε, the share of moves made at random.
   */
  epsilon?: number | null;
  /**
   * Begin each episode with a random move.
   */
  exploring_starts?: boolean | null;
  /**
   * Where ε ends up, in each stage of training.
   */
  final_epsilon?: number | null;
  /**
   * Where the temperature ends up, in each stage of training.
   */
  final_temperature?: number | null;
  /**
   * The discount γ.
   */
  gamma?: number | null;
  /**
   * The units in each of the network's two hidden layers.
   */
  hidden?: number | null;
  /**
   * What every value starts at. A high one makes it try everything.
   */
  initial_value?: number | null;
  /**
   * λ, how slowly traces fade.
   */
  lambda?: number | null;
  /**
   * The size of Adam's steps, for a network.
   */
  learning_rate?: number | null;
  /**
   * An episode is cut short after this many steps.
   */
  max_steps?: number | null;
  /**
   * How many rewards each update waits for.
   */
  n?: number | null;
  /**
   * How many remembered steps Dyna-Q replays after each real one.
   */
  planning_steps?: number | null;
  /**
   * The play to predict: random, each state's action, or each action's chance in each state.
   */
  policy?: string | null;
  /**
   * The named settings to start from.
   */
  recipe?: ("best" | "textbook" | "classic") | null;
  /**
   * How many of its latest steps DQN remembers. With 1, there is no replay.
   */
  replay?: number | null;
  /**
   * The same seed gives the same table.
   */
  seed?: number;
  /**
   * How many, counting up from the seed.
   */
  seeds?: number;
  /**
   * How moves are picked while learning. Giving ε or a temperature implies it.
   */
  selection?: ("boltzmann" | "epsilon-greedy") | null;
  /**
   * A reward each time a disk lands in its final place.
   */
  shaping?: number | null;
  /**
   * The steps between copies to the target network. With 1, it is the network itself.
   */
  target_every?: number | null;
  /**
   * For Boltzmann selection: the higher, the more random.
   */
  temperature?: number | null;
  /**
   * The tiles across each of a state's numbers.
   */
  tiles?: number | null;
  /**
   * How many grids of tiles there are. They share α between them.
   */
  tilings?: number | null;
}
export interface HanoiStepping {
  /**
   * The episodes to train for before the first update.
   */
  after?: number;
  /**
   * How a value is updated.
   */
  algorithm?:
    | (
        | "sample-average"
        | "ucb"
        | "gradient-bandit"
        | "policy-evaluation"
        | "policy-iteration"
        | "value-iteration"
        | "mc-prediction"
        | "monte-carlo"
        | "td-prediction"
        | "sarsa"
        | "q-learning"
        | "expected-sarsa"
        | "double-q"
        | "n-step-sarsa"
        | "dyna-q"
        | "optimistic-replay"
        | "sarsa-lambda"
        | "tile-sarsa"
        | "reinforce"
        | "actor-critic"
        | "dqn"
      )
    | null;
  /**
   * The learning rate α. Where it may be left out, values are averages.
   */
  alpha?: number | null;
  /**
   * Measure each result against a usual one.
   */
  baseline?: boolean | null;
  /**
   * How many remembered steps each update learns from.
   */
  batch?: number | null;
  /**
   * Stop after this many steps in all.
   */
  budget?: number;
  /**
   * How much UCB favours arms seldom pulled.
   */
  c?: number | null;
  /**
   * The same, for a critic or a baseline.
   */
  critic_rate?: number | null;
  /**
   * Where episodes start: at the tidy start; with one more disk off the tower at each stage; or one move back from the positions learned so far.
   */
  curriculum?: ("none" | "reverse" | "widening") | null;
  /**
   * The tower's height.
   */
  disks?: number;
  /**
   * How many games to train for.
   */
  episodes?: number | null;
  /**
   * ε, the share of moves made at random.
   */
  epsilon?: number | null;
  /**
   * Begin each episode with a random move.
   */
  exploring_starts?: boolean | null;
  /**
   * Where ε ends up, in each stage of training.
   */
  final_epsilon?: number | null;
  /**
   * Where the temperature ends up, in each stage of training.
   */
  final_temperature?: number | null;
  /**
   * The discount γ.
   */
  gamma?: number | null;
  /**
   * The units in each of the network's two hidden layers.
   */
  hidden?: number | null;
  /**
   * What every value starts at. A high one makes it try everything.
   */
  initial_value?: number | null;
  /**
   * λ, how slowly traces fade.
   */
  lambda?: number | null;
  /**
   * The size of Adam's steps, for a network.
   */
  learning_rate?: number | null;
  /**
   * An episode is cut short after this many steps.
   */
  max_steps?: number | null;
  /**
   * How many rewards each update waits for.
   */
  n?: number | null;
  /**
   * How many remembered steps Dyna-Q replays after each real one.
   */
  planning_steps?: number | null;
  /**
   * The play to predict: random, each state's action, or each action's chance in each state.
   */
  policy?: string | null;
  /**
   * The named settings to start from.
   */
  recipe?: ("best" | "textbook" | "classic") | null;
  /**
   * How many of its latest steps DQN remembers. With 1, there is no replay.
   */
  replay?: number | null;
  /**
   * The same seed gives the same table.
   */
  seed?: number;
  /**
   * How moves are picked while learning. Giving ε or a temperature implies it.
   */
  selection?: ("boltzmann" | "epsilon-greedy") | null;
  /**
   * A reward each time a disk lands in its final place.
   */
  shaping?: number | null;
  /**
   * The next episode's updates to pass over; -1 for all but its last.
   */
  skip?: number;
  /**
   * The steps between copies to the target network. With 1, it is the network itself.
   */
  target_every?: number | null;
  /**
   * For Boltzmann selection: the higher, the more random.
   */
  temperature?: number | null;
  /**
   * The tiles across each of a state's numbers.
   */
  tiles?: number | null;
  /**
   * How many grids of tiles there are. They share α between them.
   */
  tilings?: number | null;
}
export interface HanoiUpload {
  /**
   * A .npy, .npz, CSV or JSON file of up to 2 MB.
   */
  base64: string;
  /**
   * The tower's height.
   */
  disks?: number;
  /**
   * The discount γ.
   */
  gamma?: number | null;
  /**
   * The file's name, which plays no part.
   */
  name?: string;
}
export interface LinkRequest {
  /**
   * What follows the #.
   */
  text: string;
}
export interface Link {
  game: string;
  runs: RunPlan1[];
  /**
   * How they are shown.
   */
  view: {
    [k: string]: string;
  };
}
/**
 * What some settings come to. A setting with an error plays no part in the other fields.
 */
export interface RunPlan1 {
  actions: number;
  /**
   * The settings that would have an effect.
   */
  applicable: string[];
  /**
   * By setting: why the lab would refuse it.
   */
  errors: {
    [k: string]: string;
  };
  game: string;
  /**
   * Whether step mode can follow it, as it can a table.
   */
  has_steps: boolean;
  /**
   * The highest values that depend on other settings.
   */
  limits: {
    [k: string]: number;
  };
  /**
   * What a planner has in place of an episode.
   */
  planner_round: string | null;
  /**
   * It learns a value for each state, and chooses no moves.
   */
  predicts: boolean;
  /**
   * The recipe's description.
   */
  recipe: string;
  /**
   * Those that a table is graded under.
   */
  rule_settings: {
    [k: string]: boolean | number | string;
  };
  rules: {
    [k: string]: unknown;
  };
  /**
   * The recipe, and whatever else it takes to name this run.
   */
  settings: {
    [k: string]: boolean | number | string;
  };
  /**
   * The rows of its table, or 0 if it has none.
   */
  states: number;
  /**
   * What an update aims at, unless the recipe chooses.
   */
  target: string | null;
  /**
   * Those in use, with the defaults filled in.
   */
  values: {
    [k: string]: boolean | number | string;
  };
}
export interface MapRequest {
  /**
   * A map, as typed or saved.
   */
  text: string;
}
export interface CleanMap {
  map: string[];
  /**
   * How the text was read, where that took a decision.
   */
  notices: string[];
  /**
   * The first line, if it was skipped as a title.
   */
  title: string | null;
}
export interface MountainCarTraining {
  /**
   * How a value is updated.
   */
  algorithm?:
    | (
        | "sample-average"
        | "ucb"
        | "gradient-bandit"
        | "policy-evaluation"
        | "policy-iteration"
        | "value-iteration"
        | "mc-prediction"
        | "monte-carlo"
        | "td-prediction"
        | "sarsa"
        | "q-learning"
        | "expected-sarsa"
        | "double-q"
        | "n-step-sarsa"
        | "dyna-q"
        | "optimistic-replay"
        | "sarsa-lambda"
        | "tile-sarsa"
        | "reinforce"
        | "actor-critic"
        | "dqn"
      )
    | null;
  /**
   * The learning rate α. Where it may be left out, values are averages.
   */
  alpha?: number | null;
  /**
   * Learn a baseline, and judge each move against it.
   */
  baseline?: boolean | null;
  /**
   * How many remembered steps each update learns from.
   */
  batch?: number | null;
  /**
   * Stop after this many steps in all.
   */
  budget?: number;
  /**
   * The same, for a critic or a baseline.
   */
  critic_rate?: number | null;
  /**
   * Its strength, as a multiple of the usual.
   */
  engine?: number;
  /**
   * How many games to train for.
   */
  episodes?: number | null;
  /**
   * ε, the share of moves made at random.
   */
  epsilon?: number | null;
  /**
   * Begin each episode with a random move, from anywhere in play.
   */
  exploring_starts?: boolean | null;
  /**
   * Where ε ends up, in each stage of training.
   */
  final_epsilon?: number | null;
  /**
   * Where the temperature ends up, in each stage of training.
   */
  final_temperature?: number | null;
  /**
   * The discount γ.
   */
  gamma?: number | null;
  /**
   * The units in each of the network's two hidden layers.
   */
  hidden?: number | null;
  /**
   * What every value starts at. A high one makes it try everything.
   */
  initial_value?: number | null;
  /**
   * End with the weights that tested best, and not with the last.
   */
  keep_best?: boolean | null;
  /**
   * λ, how slowly traces fade.
   */
  lambda?: number | null;
  /**
   * The size of Adam's steps, for a network.
   */
  learning_rate?: number | null;
  /**
   * An episode is cut short after this many steps.
   */
  max_steps?: number | null;
  /**
   * The named settings to start from.
   */
  recipe?: ("best" | "textbook") | null;
  /**
   * How many of its latest steps DQN remembers. With 1, there is no replay.
   */
  replay?: number | null;
  /**
   * The same seed gives the same table.
   */
  seed?: number;
  /**
   * How many, counting up from the seed.
   */
  seeds?: number;
  /**
   * How moves are picked while learning. Giving ε or a temperature implies it.
   */
  selection?: ("boltzmann" | "epsilon-greedy") | null;
  /**
   * Stop when a test's mean score reaches this.
   */
  stop_at?: number | null;
  /**
   * The steps between copies to the target network. With 1, it is the network itself.
   */
  target_every?: number | null;
  /**
   * For Boltzmann selection: the higher, the more random.
   */
  temperature?: number | null;
  /**
   * At each point of the curve, greedy play is tested on this many episodes.
   */
  tests?: number | null;
  /**
   * The tiles across each of a state's numbers.
   */
  tiles?: number | null;
  /**
   * How many grids of tiles there are. They share α between them.
   */
  tilings?: number | null;
}
export interface PlanRequest {
  game: string;
  settings: {
    [k: string]: boolean | number | string;
  };
}
export interface Names {
  /**
   * By state and action. None if it is illegal.
   */
  moves: (string | null)[][];
  states: string[];
}
export interface RandomWalkTraining {
  /**
   * How a value is updated.
   */
  algorithm?:
    | (
        | "sample-average"
        | "ucb"
        | "gradient-bandit"
        | "policy-evaluation"
        | "policy-iteration"
        | "value-iteration"
        | "mc-prediction"
        | "monte-carlo"
        | "td-prediction"
        | "sarsa"
        | "q-learning"
        | "expected-sarsa"
        | "double-q"
        | "n-step-sarsa"
        | "dyna-q"
        | "optimistic-replay"
        | "sarsa-lambda"
        | "tile-sarsa"
        | "reinforce"
        | "actor-critic"
        | "dqn"
      )
    | null;
  /**
   * The learning rate α. Where it may be left out, values are averages.
   */
  alpha?: number | null;
  /**
   * Measure each result against a usual one.
   */
  baseline?: boolean | null;
  /**
   * How many remembered steps each update learns from.
   */
  batch?: number | null;
  /**
   * Stop after this many steps in all.
   */
  budget?: number;
  /**
   * How much UCB favours arms seldom pulled.
   */
  c?: number | null;
  /**
   * The same, for a critic or a baseline.
   */
  critic_rate?: number | null;
  /**
   * How many games to train for.
   */
  episodes?: number | null;
  /**
   * ε, the share of moves made at random.
   */
  epsilon?: number | null;
  /**
   * Begin each episode with a random move, from anywhere in play.
   */
  exploring_starts?: boolean | null;
  /**
   * Where ε ends up, in each stage of training.
   */
  final_epsilon?: number | null;
  /**
   * Where the temperature ends up, in each stage of training.
   */
  final_temperature?: number | null;
  /**
   * The discount γ.
   */
  gamma?: number | null;
  /**
   * The units in each of the network's two hidden layers.
   */
  hidden?: number | null;
  /**
   * What every value starts at. A high one makes it try everything.
   */
  initial_value?: number | null;
  /**
   * λ, how slowly traces fade.
   */
  lambda?: number | null;
  /**
   * The size of Adam's steps, for a network.
   */
  learning_rate?: number | null;
  /**
   * What the left end pays. The right pays 1.
   */
  left_reward?: number;
  /**
   * An episode is cut short after this many steps.
   */
  max_steps?: number | null;
  /**
   * How many rewards each update waits for.
   */
  n?: number | null;
  /**
   * How many lie between the ends.
   */
  places?: number;
  /**
   * How many remembered steps Dyna-Q replays after each real one.
   */
  planning_steps?: number | null;
  /**
   * The play to predict: random, each state's action, or each action's chance in each state.
   */
  policy?: string | null;
  /**
   * The named settings to start from.
   */
  recipe?: ("best" | "textbook") | null;
  /**
   * How many of its latest steps DQN remembers. With 1, there is no replay.
   */
  replay?: number | null;
  /**
   * The same seed gives the same table.
   */
  seed?: number;
  /**
   * How many, counting up from the seed.
   */
  seeds?: number;
  /**
   * How moves are picked while learning. Giving ε or a temperature implies it.
   */
  selection?: ("boltzmann" | "epsilon-greedy") | null;
  /**
   * The steps between copies to the target network. With 1, it is the network itself.
   */
  target_every?: number | null;
  /**
   * For Boltzmann selection: the higher, the more random.
   */
  temperature?: number | null;
  /**
   * The tiles across each of a state's numbers.
   */
  tiles?: number | null;
  /**
   * How many grids of tiles there are. They share α between them.
   */
  tilings?: number | null;
}
export interface RandomWalkStepping {
  /**
   * The episodes to train for before the first update.
   */
  after?: number;
  /**
   * How a value is updated.
   */
  algorithm?:
    | (
        | "sample-average"
        | "ucb"
        | "gradient-bandit"
        | "policy-evaluation"
        | "policy-iteration"
        | "value-iteration"
        | "mc-prediction"
        | "monte-carlo"
        | "td-prediction"
        | "sarsa"
        | "q-learning"
        | "expected-sarsa"
        | "double-q"
        | "n-step-sarsa"
        | "dyna-q"
        | "optimistic-replay"
        | "sarsa-lambda"
        | "tile-sarsa"
        | "reinforce"
        | "actor-critic"
        | "dqn"
      )
    | null;
  /**
   * The learning rate α. Where it may be left out, values are averages.
   */
  alpha?: number | null;
  /**
   * Measure each result against a usual one.
   */
  baseline?: boolean | null;
  /**
   * How many remembered steps each update learns from.
   */
  batch?: number | null;
  /**
   * Stop after this many steps in all.
   */
  budget?: number;
  /**
   * How much UCB favours arms seldom pulled.
   */
  c?: number | null;
  /**
   * The same, for a critic or a baseline.
   */
  critic_rate?: number | null;
  /**
   * How many games to train for.
   */
  episodes?: number | null;
  /**
   * ε, the share of moves made at random.
   */
  epsilon?: number | null;
  /**
   * Begin each episode with a random move, from anywhere in play.
   */
  exploring_starts?: boolean | null;
  /**
   * Where ε ends up, in each stage of training.
   */
  final_epsilon?: number | null;
  /**
   * Where the temperature ends up, in each stage of training.
   */
  final_temperature?: number | null;
  /**
   * The discount γ.
   */
  gamma?: number | null;
  /**
   * The units in each of the network's two hidden layers.
   */
  hidden?: number | null;
  /**
   * What every value starts at. A high one makes it try everything.
   */
  initial_value?: number | null;
  /**
   * λ, how slowly traces fade.
   */
  lambda?: number | null;
  /**
   * The size of Adam's steps, for a network.
   */
  learning_rate?: number | null;
  /**
   * What the left end pays. The right pays 1.
   */
  left_reward?: number;
  /**
   * An episode is cut short after this many steps.
   */
  max_steps?: number | null;
  /**
   * How many rewards each update waits for.
   */
  n?: number | null;
  /**
   * How many lie between the ends.
   */
  places?: number;
  /**
   * How many remembered steps Dyna-Q replays after each real one.
   */
  planning_steps?: number | null;
  /**
   * The play to predict: random, each state's action, or each action's chance in each state.
   */
  policy?: string | null;
  /**
   * The named settings to start from.
   */
  recipe?: ("best" | "textbook") | null;
  /**
   * How many of its latest steps DQN remembers. With 1, there is no replay.
   */
  replay?: number | null;
  /**
   * The same seed gives the same table.
   */
  seed?: number;
  /**
   * How moves are picked while learning. Giving ε or a temperature implies it.
   */
  selection?: ("boltzmann" | "epsilon-greedy") | null;
  /**
   * The next episode's updates to pass over; -1 for all but its last.
   */
  skip?: number;
  /**
   * The steps between copies to the target network. With 1, it is the network itself.
   */
  target_every?: number | null;
  /**
   * For Boltzmann selection: the higher, the more random.
   */
  temperature?: number | null;
  /**
   * The tiles across each of a state's numbers.
   */
  tiles?: number | null;
  /**
   * How many grids of tiles there are. They share α between them.
   */
  tilings?: number | null;
}
export interface RandomWalkUpload {
  /**
   * A .npy, .npz, CSV or JSON file of up to 2 MB.
   */
  base64: string;
  /**
   * The discount γ.
   */
  gamma?: number | null;
  /**
   * What the left end pays. The right pays 1.
   */
  left_reward?: number;
  /**
   * The file's name, which plays no part.
   */
  name?: string;
  /**
   * How many lie between the ends.
   */
  places?: number;
}
export interface SunflowerTraining {
  /**
   * How a value is updated.
   */
  algorithm?:
    | (
        | "sample-average"
        | "ucb"
        | "gradient-bandit"
        | "policy-evaluation"
        | "policy-iteration"
        | "value-iteration"
        | "mc-prediction"
        | "monte-carlo"
        | "td-prediction"
        | "sarsa"
        | "q-learning"
        | "expected-sarsa"
        | "double-q"
        | "n-step-sarsa"
        | "dyna-q"
        | "optimistic-replay"
        | "sarsa-lambda"
        | "tile-sarsa"
        | "reinforce"
        | "actor-critic"
        | "dqn"
      )
    | null;
  /**
   * The learning rate α. Where it may be left out, values are averages.
   */
  alpha?: number | null;
  /**
   * Measure each result against a usual one.
   */
  baseline?: boolean | null;
  /**
   * How many remembered steps each update learns from.
   */
  batch?: number | null;
  /**
   * Stop after this many steps in all.
   */
  budget?: number;
  /**
   * How much UCB favours arms seldom pulled.
   */
  c?: number | null;
  /**
   * The same, for a critic or a baseline.
   */
  critic_rate?: number | null;
  /**
   * How many games to train for.
   */
  episodes?: number | null;
  /**
   * ε, the share of moves made at random.
   */
  epsilon?: number | null;
  /**
   * Begin each episode with a random move, from anywhere in play.
   */
  exploring_starts?: boolean | null;
  /**
   * Where ε ends up, in each stage of training.
   */
  final_epsilon?: number | null;
  /**
   * Where the temperature ends up, in each stage of training.
   */
  final_temperature?: number | null;
  /**
   * The discount γ.
   */
  gamma?: number | null;
  /**
   * The units in each of the network's two hidden layers.
   */
  hidden?: number | null;
  /**
   * What every value starts at. A high one makes it try everything.
   */
  initial_value?: number | null;
  /**
   * λ, how slowly traces fade.
   */
  lambda?: number | null;
  /**
   * The size of Adam's steps, for a network.
   */
  learning_rate?: number | null;
  /**
   * An episode is cut short after this many steps.
   */
  max_steps?: number | null;
  /**
   * The most that a turn may take.
   */
  most?: number;
  /**
   * How many rewards each update waits for.
   */
  n?: number | null;
  /**
   * The flower's size.
   */
  petals?: number;
  /**
   * How many remembered steps Dyna-Q replays after each real one.
   */
  planning_steps?: number | null;
  /**
   * The play to predict: random, each state's action, or each action's chance in each state.
   */
  policy?: string | null;
  /**
   * The named settings to start from.
   */
  recipe?: ("best" | "textbook") | null;
  /**
   * How many of its latest steps DQN remembers. With 1, there is no replay.
   */
  replay?: number | null;
  /**
   * The same seed gives the same table.
   */
  seed?: number;
  /**
   * How many, counting up from the seed.
   */
  seeds?: number;
  /**
   * How moves are picked while learning. Giving ε or a temperature implies it.
   */
  selection?: ("boltzmann" | "epsilon-greedy") | null;
  /**
   * The steps between copies to the target network. With 1, it is the network itself.
   */
  target_every?: number | null;
  /**
   * For Boltzmann selection: the higher, the more random.
   */
  temperature?: number | null;
  /**
   * The tiles across each of a state's numbers.
   */
  tiles?: number | null;
  /**
   * How many grids of tiles there are. They share α between them.
   */
  tilings?: number | null;
}
export interface SunflowerStepping {
  /**
   * The episodes to train for before the first update.
   */
  after?: number;
  /**
   * How a value is updated.
   */
  algorithm?:
    | (
        | "sample-average"
        | "ucb"
        | "gradient-bandit"
        | "policy-evaluation"
        | "policy-iteration"
        | "value-iteration"
        | "mc-prediction"
        | "monte-carlo"
        | "td-prediction"
        | "sarsa"
        | "q-learning"
        | "expected-sarsa"
        | "double-q"
        | "n-step-sarsa"
        | "dyna-q"
        | "optimistic-replay"
        | "sarsa-lambda"
        | "tile-sarsa"
        | "reinforce"
        | "actor-critic"
        | "dqn"
      )
    | null;
  /**
   * The learning rate α. Where it may be left out, values are averages.
   */
  alpha?: number | null;
  /**
   * Measure each result against a usual one.
   */
  baseline?: boolean | null;
  /**
   * How many remembered steps each update learns from.
   */
  batch?: number | null;
  /**
   * Stop after this many steps in all.
   */
  budget?: number;
  /**
   * How much UCB favours arms seldom pulled.
   */
  c?: number | null;
  /**
   * The same, for a critic or a baseline.
   */
  critic_rate?: number | null;
  /**
   * How many games to train for.
   */
  episodes?: number | null;
  /**
   * ε, the share of moves made at random.
   */
  epsilon?: number | null;
  /**
   * Begin each episode with a random move, from anywhere in play.
   */
  exploring_starts?: boolean | null;
  /**
   * Where ε ends up, in each stage of training.
   */
  final_epsilon?: number | null;
  /**
   * Where the temperature ends up, in each stage of training.
   */
  final_temperature?: number | null;
  /**
   * The discount γ.
   */
  gamma?: number | null;
  /**
   * The units in each of the network's two hidden layers.
   */
  hidden?: number | null;
  /**
   * What every value starts at. A high one makes it try everything.
   */
  initial_value?: number | null;
  /**
   * λ, how slowly traces fade.
   */
  lambda?: number | null;
  /**
   * The size of Adam's steps, for a network.
   */
  learning_rate?: number | null;
  /**
   * An episode is cut short after this many steps.
   */
  max_steps?: number | null;
  /**
   * The most that a turn may take.
   */
  most?: number;
  /**
   * How many rewards each update waits for.
   */
  n?: number | null;
  /**
   * The flower's size.
   */
  petals?: number;
  /**
   * How many remembered steps Dyna-Q replays after each real one.
   */
  planning_steps?: number | null;
  /**
   * The play to predict: random, each state's action, or each action's chance in each state.
   */
  policy?: string | null;
  /**
   * The named settings to start from.
   */
  recipe?: ("best" | "textbook") | null;
  /**
   * How many of its latest steps DQN remembers. With 1, there is no replay.
   */
  replay?: number | null;
  /**
   * The same seed gives the same table.
   */
  seed?: number;
  /**
   * How moves are picked while learning. Giving ε or a temperature implies it.
   */
  selection?: ("boltzmann" | "epsilon-greedy") | null;
  /**
   * The next episode's updates to pass over; -1 for all but its last.
   */
  skip?: number;
  /**
   * The steps between copies to the target network. With 1, it is the network itself.
   */
  target_every?: number | null;
  /**
   * For Boltzmann selection: the higher, the more random.
   */
  temperature?: number | null;
  /**
   * The tiles across each of a state's numbers.
   */
  tiles?: number | null;
  /**
   * How many grids of tiles there are. They share α between them.
   */
  tilings?: number | null;
}
export interface SunflowerUpload {
  /**
   * A .npy, .npz, CSV or JSON file of up to 2 MB.
   */
  base64: string;
  /**
   * The discount γ.
   */
  gamma?: number | null;
  /**
   * The most that a turn may take.
   */
  most?: number;
  /**
   * The file's name, which plays no part.
   */
  name?: string;
  /**
   * The flower's size.
   */
  petals?: number;
}
export interface TicTacToeTraining {
  /**
   * How a value is updated.
   */
  algorithm?:
    | (
        | "sample-average"
        | "ucb"
        | "gradient-bandit"
        | "policy-evaluation"
        | "policy-iteration"
        | "value-iteration"
        | "mc-prediction"
        | "monte-carlo"
        | "td-prediction"
        | "sarsa"
        | "q-learning"
        | "expected-sarsa"
        | "double-q"
        | "n-step-sarsa"
        | "dyna-q"
        | "optimistic-replay"
        | "sarsa-lambda"
        | "tile-sarsa"
        | "reinforce"
        | "actor-critic"
        | "dqn"
      )
    | null;
  /**
   * The learning rate α. Where it may be left out, values are averages.
   */
  alpha?: number | null;
  /**
   * Measure each result against a usual one.
   */
  baseline?: boolean | null;
  /**
   * How many remembered steps each update learns from.
   */
  batch?: number | null;
  /**
   * Stop after this many steps in all.
   */
  budget?: number;
  /**
   * How much UCB favours arms seldom pulled.
   */
  c?: number | null;
  /**
   * The same, for a critic or a baseline.
   */
  critic_rate?: number | null;
  /**
   * How many games to train for.
   */
  episodes?: number | null;
  /**
   * ε, the share of moves made at random.
   */
  epsilon?: number | null;
  /**
   * Begin each episode with a random move, from anywhere in play.
   */
  exploring_starts?: boolean | null;
  /**
   * Where ε ends up, in each stage of training.
   */
  final_epsilon?: number | null;
  /**
   * Where the temperature ends up, in each stage of training.
   */
  final_temperature?: number | null;
  /**
   * The discount γ.
   */
  gamma?: number | null;
  /**
   * The units in each of the network's two hidden layers.
   */
  hidden?: number | null;
  /**
   * What every value starts at. A high one makes it try everything.
   */
  initial_value?: number | null;
  /**
   * λ, how slowly traces fade.
   */
  lambda?: number | null;
  /**
   * The size of Adam's steps, for a network.
   */
  learning_rate?: number | null;
  /**
   * An episode is cut short after this many steps.
   */
  max_steps?: number | null;
  /**
   * How many rewards each update waits for.
   */
  n?: number | null;
  /**
   * How many remembered steps Dyna-Q replays after each real one.
   */
  planning_steps?: number | null;
  /**
   * The play to predict: random, each state's action, or each action's chance in each state.
   */
  policy?: string | null;
  /**
   * The named settings to start from.
   */
  recipe?: ("best" | "textbook") | null;
  /**
   * How many of its latest steps DQN remembers. With 1, there is no replay.
   */
  replay?: number | null;
  /**
   * The same seed gives the same table.
   */
  seed?: number;
  /**
   * How many, counting up from the seed.
   */
  seeds?: number;
  /**
   * How moves are picked while learning. Giving ε or a temperature implies it.
   */
  selection?: ("boltzmann" | "epsilon-greedy") | null;
  /**
   * The steps between copies to the target network. With 1, it is the network itself.
   */
  target_every?: number | null;
  /**
   * For Boltzmann selection: the higher, the more random.
   */
  temperature?: number | null;
  /**
   * The tiles across each of a state's numbers.
   */
  tiles?: number | null;
  /**
   * How many grids of tiles there are. They share α between them.
   */
  tilings?: number | null;
}
export interface TicTacToeStepping {
  /**
   * The episodes to train for before the first update.
   */
  after?: number;
  /**
   * How a value is updated.
   */
  algorithm?:
    | (
        | "sample-average"
        | "ucb"
        | "gradient-bandit"
        | "policy-evaluation"
        | "policy-iteration"
        | "value-iteration"
        | "mc-prediction"
        | "monte-carlo"
        | "td-prediction"
        | "sarsa"
        | "q-learning"
        | "expected-sarsa"
        | "double-q"
        | "n-step-sarsa"
        | "dyna-q"
        | "optimistic-replay"
        | "sarsa-lambda"
        | "tile-sarsa"
        | "reinforce"
        | "actor-critic"
        | "dqn"
      )
    | null;
  /**
   * The learning rate α. Where it may be left out, values are averages.
   */
  alpha?: number | null;
  /**
   * Measure each result against a usual one.
   */
  baseline?: boolean | null;
  /**
   * How many remembered steps each update learns from.
   */
  batch?: number | null;
  /**
   * Stop after this many steps in all.
   */
  budget?: number;
  /**
   * How much UCB favours arms seldom pulled.
   */
  c?: number | null;
  /**
   * The same, for a critic or a baseline.
   */
  critic_rate?: number | null;
  /**
   * How many games to train for.
   */
  episodes?: number | null;
  /**
   * ε, the share of moves made at random.
   */
  epsilon?: number | null;
  /**
   * Begin each episode with a random move, from anywhere in play.
   */
  exploring_starts?: boolean | null;
  /**
   * Where ε ends up, in each stage of training.
   */
  final_epsilon?: number | null;
  /**
   * Where the temperature ends up, in each stage of training.
   */
  final_temperature?: number | null;
  /**
   * The discount γ.
   */
  gamma?: number | null;
  /**
   * The units in each of the network's two hidden layers.
   */
  hidden?: number | null;
  /**
   * What every value starts at. A high one makes it try everything.
   */
  initial_value?: number | null;
  /**
   * λ, how slowly traces fade.
   */
  lambda?: number | null;
  /**
   * The size of Adam's steps, for a network.
   */
  learning_rate?: number | null;
  /**
   * An episode is cut short after this many steps.
   */
  max_steps?: number | null;
  /**
   * How many rewards each update waits for.
   */
  n?: number | null;
  /**
   * How many remembered steps Dyna-Q replays after each real one.
   */
  planning_steps?: number | null;
  /**
   * The play to predict: random, each state's action, or each action's chance in each state.
   */
  policy?: string | null;
  /**
   * The named settings to start from.
   */
  recipe?: ("best" | "textbook") | null;
  /**
   * How many of its latest steps DQN remembers. With 1, there is no replay.
   */
  replay?: number | null;
  /**
   * The same seed gives the same table.
   */
  seed?: number;
  /**
   * How moves are picked while learning. Giving ε or a temperature implies it.
   */
  selection?: ("boltzmann" | "epsilon-greedy") | null;
  /**
   * The next episode's updates to pass over; -1 for all but its last.
   */
  skip?: number;
  /**
   * The steps between copies to the target network. With 1, it is the network itself.
   */
  target_every?: number | null;
  /**
   * For Boltzmann selection: the higher, the more random.
   */
  temperature?: number | null;
  /**
   * The tiles across each of a state's numbers.
   */
  tiles?: number | null;
  /**
   * How many grids of tiles there are. They share α between them.
   */
  tilings?: number | null;
}
export interface TicTacToeUpload {
  /**
   * A .npy, .npz, CSV or JSON file of up to 2 MB.
   */
  base64: string;
  /**
   * The discount γ.
   */
  gamma?: number | null;
  /**
   * The file's name, which plays no part.
   */
  name?: string;
}
export interface SunflowerMoveRequest {
  /**
   * The strongest by default.
   */
  agent?: string | null;
  /**
   * The petals left.
   */
  petals: number;
  /**
   * Use a table saved during training, from 0.
   */
  snapshot?: number | null;
}
export interface SunflowerReviewRequest {
  /**
   * The most petals that a turn may take.
   */
  most?: number;
  /**
   * The petals taken, turn by turn.
   *
   * @maxItems 20000
   */
  moves: number[];
  /**
   * The petals left.
   */
  petals: number;
}
export interface Health {
  status: "ok";
}
