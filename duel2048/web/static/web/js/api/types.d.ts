// The API's objects and frames, as far as this client reads them. Only the type checker loads this file.

export type Direction = "up" | "down" | "left" | "right";
export type Action = Direction | "undo" | "continue";

export interface Rules {
  size: number;
  goal: number;
  seconds: number | null;
}

export interface Config {
  modes: Record<string, Rules>;
  sizes: Record<string, Rules>;
  undo_limit: number;
  reactions: string[];
  house_levels: string[];
}

export interface User {
  id: string;
  username: string | null;
  guest: boolean;
  bot: boolean;
  house: boolean;
  rating: number;
  provisional: boolean;
}

export type SoloStats = Record<"games" | "wins" | "best_score" | "best_tile", number>;

export interface Profile extends User {
  email?: string | null;
  stats: SoloStats &
    Record<"duels" | "duel_wins" | "duel_losses" | "duel_draws" | "daily_streak", number> & { sizes: Record<string, SoloStats> };
}

export interface Session {
  token: string;
  user: User;
}

export interface Ban {
  /** Null for good. */
  until: string | null;
}

export interface Token {
  id: string;
  name: string;
  created_at: string;
  last_used_at: string;
}

export interface Game {
  id: string;
  player: string;
  duel: string | null;
  status: "active" | "paused" | "finished";
  result: string | null;
  rules: Rules;
  won: boolean;
  board: number[][];
  score: number;
  best_tile: number;
  moves: number;
  seq: number;
  undos_left: number;
  legal: Direction[];
  elapsed_ms: number;
  created_at: string;
  last_input_at: string | null;
  seed: string | null;
  daily: string | null;
}

export interface Spawn {
  row: number;
  col: number;
  value: number;
}

export interface Step {
  seq: number;
  action: Action;
  moved: boolean;
  gained: number;
  spawn: Spawn | null;
}

export interface Progress {
  seq: number;
  moves: number;
  score: number;
  best_tile: number;
  stuck: boolean;
}

export interface Player extends Progress {
  user: User;
  game: string;
  ready: boolean;
  wants_rematch: boolean;
  series_wins: number;
  rating_change: number | null;
  house_level: string | null;
  ghost_of: { game: string; user: User } | null;
}

export interface Duel {
  id: string;
  kind: string;
  mode: string | null;
  rules: Rules;
  rated: boolean;
  voided: boolean;
  interrupted: boolean;
  status: "waiting" | "active" | "finished" | "aborted";
  version: number;
  ready_by: string;
  starts_at: string | null;
  ends_at: string | null;
  finished_at: string | null;
  rematch_until: string | null;
  rematch_declined_by: string | null;
  players: Player[];
  winner: string | null;
  reason: string | null;
  aborted_by: string[];
  previous: string | null;
  next: string | null;
  game: Game | null;
}

export interface Invite {
  code: string;
  url: string;
  host: User;
  to: User | null;
  mode: string | null;
  rules: Rules;
  status: string;
  expires_at: string;
  duel: string | null;
}

export type Ticket = { status: "waiting" } | { status: "matched"; duel: Duel };

export interface Queues {
  waiting: Record<string, number>;
}

export interface Replay {
  game: string;
  player: User;
  duel: string | null;
  size: number;
  seed: string | null;
  spawns?: (Spawn | null)[];
  commitment: string;
  actions: Action[];
  times_ms: number[];
  score: number;
  board: number[][];
}

export interface LeaderboardRow {
  rank: number;
  user: User;
  value: number;
  game: string | null;
  achieved_at: string;
}

export interface Page<T> {
  results: T[];
  next: string | null;
}

export interface Problem {
  code: string;
  detail: string;
  errors?: Record<string, string[]>;
  retry_after_ms?: number;
  until?: string | null;
  game?: Game;
}

export interface InputReply {
  game: Game;
  steps: Step[];
  stopped: string | null;
  retry_after_ms?: number;
}

/** What the server pushes, by frame type. */
export interface Events {
  hello: { user: User | null; duel: Duel | null };
  duel: { duel: Duel };
  progress: Progress & { duel: string; player: string };
  game_changed: { game: Game };
  reaction: { duel: string; player: string; emoji: string };
  invite: { invite: Invite };
}
