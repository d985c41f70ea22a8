// Written by `make describe` from openapi.json and asyncapi.json. Do not edit.

/** The body of `POST /api/v1/invites/{code}/accept`. */
export type AcceptInviteRequest = {
  /** The size of board that you are ready to draw. The default is 4. */
  size?: number | null;
};

/** An app's token. */
export type AccessToken = {
  /** Send it as `Authorization: Bearer <token>`. It lasts until revoked. */
  access_token: string;
  /** Always `Bearer`. */
  token_type: "Bearer";
  /** Its scopes, separated by spaces. It has `read` whether or not that is listed. */
  scope: string;
};

/** A player, with what only an export shows. */
export type Account = {
  /** The user's id, which never changes. */
  id: string;
  /** Unique, ignoring letter case. Null once the account is deleted. */
  username: string | null;
  /** Whether the account is not registered yet. */
  guest: boolean;
  /** Whether a program plays it. Bots have a queue and leaderboards of their own. */
  bot: boolean;
  /** Skill in rated duels. It starts at 1500. */
  rating: number;
  /** True until 5 rated duels count. Meanwhile the rating is on no board. */
  provisional: boolean;
  /** Whether the account was deleted. Its duels stay in its opponents' histories. */
  deleted: boolean;
  /** Whether the server plays it: the house, or a ghost. It is a `bot` too. */
  house: boolean;
  /** Whether a moderator has banned the account. It takes no challenges. */
  banned: boolean;
  /** The address for password resets, or null. */
  email: string | null;
  /** False for a guest, and for one who signs in through a provider. */
  has_password: boolean;
  /** When the account was made. */
  created_at: string;
  /** Whether it may enter the admin. */
  staff: boolean;
  /** The rating model's estimate of skill, from which `rating` is scaled. */
  rating_mu: number;
  /** The model's uncertainty about that estimate. */
  rating_sigma: number;
  /** How many rated duels it has finished that are not void. */
  rated_duels: number;
};

/** How you stand with a player. It does not say whether they have blocked you. */
export type Acquaintance = {
  /** The player. */
  user: User;
  /** Whether you follow them. */
  following: boolean;
  /** Whether they follow you. */
  follows_you: boolean;
  /** Whether you have blocked them. */
  blocked: boolean;
  /** Your record against them. */
  record: HeadToHead;
};

/** One line of the moderators' log. */
export type Act = {
  /** The line's number, by which it is reversed. */
  id: number;
  /** What was done: an `act` that can be asked for; `withdraw`, `reclaim` or `hold`, which reverse `warn`, `refund` and `release`; or an administrator's `appoint` or `dismiss`. */
  act: string;
  /** The id of the game, player, duel, case or arena that it was done to. */
  target: string;
  /** What was done, in a few words. */
  summary: string;
  /** Whom it concerns. Null for a drawn duel, or a guest since cleared. */
  player: User | null;
  /** The name of a player who deleted their account while banned or held. Else null. */
  former_name: string | null;
  /** Who did it. */
  author: User;
  /** Why, for moderators. */
  reason: string;
  /** What was written for the player, or null. */
  message: string | null;
  /** When it was done. */
  created_at: string;
  /** The id of the act that it reversed, or null. */
  reverses: number | null;
  /** The id of the act that reversed it, or null. */
  reversed_by: number | null;
};

/** One page of a list. */
export type ActPage = {
  /** This page's rows. */
  results: Array<Act>;
  /** The next page's URL, or null if this is the last. */
  next: string | null;
};

/** All that a client can send to a game. - `up`: Slide every tile up. - `down`: Slide every tile down. - `left`: Slide every tile left. - `right`: Slide every tile right. - `undo`: Solo only. Take back the last move still standing; playing it again brings the same tile. - `continue`: Solo only. Go on from the pause at its win. */
export type Action = "up" | "down" | "left" | "right" | "undo" | "continue";

/** A network that the account played from. The server has only a keyed hash of its address, for 30 days. */
export type Address = {
  /** The day, in UTC. There is an entry for each network on each day. */
  day: string;
};

/** The body of `POST /api/v1/me/adopt`. */
export type AdoptGuestRequest = {
  /** The token that `POST /auth/guest` gave. */
  guest_token: string;
  /** With `false`, the guest keeps its name, its games and its rows, and is signed out. */
  games?: boolean;
};

/** What an account gains by adopting a guest, and what it does not. */
export type Adoption = {
  /** Solo and daily games with a move. They come along. */
  games: number;
  /** Those of `games` that are of a day on which the account played too, and so are on no board. */
  unranked_games: number;
  /** Rows in arenas that become the account's. */
  arenas: number;
  /** Open links and challenges that become the account's. */
  invites: number;
  /** Players whom the account follows from then on. */
  following: number;
  /** Players whom the account has blocked from then on. */
  blocks: number;
  /** Duels that were played to their end. They stay behind, with the opponents. */
  duels: number;
  /** Apps and named tokens, which are shut out. */
  apps: number;
};

/** What was skill in a game, and what was luck. */
export type Analysis = {
  /** The game's id. */
  game: string;
  /** Names the evaluator: another may judge otherwise. Above size 4 it starts with `heuristic`. */
  model: string;
  /** The slides that changed the board, less any that were undone. */
  moves: number;
  /** How many of those were judged: all, but for those among very large tiles. */
  judged: number;
  /** From 0 to 100. Null if no judged move had a choice of slides. */
  accuracy: number | null;
  /** How kind the new tiles were, in standard deviations. Null if the game had an undo. */
  luck: number | null;
  /** How many moves were judged so. */
  inaccuracies: number;
  /** How many moves were judged so. */
  mistakes: number;
  /** How many moves were judged so. */
  blunders: number;
  /** Up to 10 of the moves that have a judgement, worst first. */
  worst: Array<Judged>;
};

/** The analysis is being worked out. Ask again. */
export type AnalysisPending = {
  /** The game's id. */
  game: string;
  /** How long to wait first. */
  retry_after_ms: number;
};

/** An appeal to the moderators. */
export type Appeal = {
  /** The id of its case. */
  id: string;
  /** The id of the notice that it is against. */
  notice: string;
  /** What the player wrote. */
  text: string;
  /** When it was sent. */
  created_at: string;
};

/** The body of `POST /api/v1/me/notices/{id}/appeal`. */
export type AppealNoticeRequest = {
  /** Why the decision is wrong, in your own words. */
  text: string;
};

/** A contest in one link: a queue with a scoreboard and a closing time, or a tournament in rounds. */
export type Arena = {
  /** The arena's id. Whoever has it can enter. */
  id: string;
  /** A link for a person to open in a browser. */
  url: string;
  /** Eight characters that are easy to type. Whoever has them can enter. */
  code: string;
  /** A short link, made of the code, that leads to `url`. */
  short_url: string;
  /** Plain text, chosen by the host. */
  name: string;
  /** Who made it. */
  host: User;
  /** How it pairs its players. */
  format: ArenaFormat;
  /** The latest round to have begun. It is 0 before the start, and with no rounds. */
  round: number;
  /** How many it has: before the start, for those who have entered so far. Null for `arena`. */
  rounds: number | null;
  /** Whether a new player can enter now. */
  entry: CaseStatus;
  /** Whether it waits for its host to start it. */
  host_starts: boolean;
  /** One of the `modes` in `GET /config`, or null for other rules. */
  mode: string | null;
  /** What its duels are played by. */
  rules: Rules;
  /** Whether it is in the public list, and its duels in the feeds. */
  listed: boolean;
  /** Whether it is for bots. An arena is for bots or for people, never both. */
  bots: boolean;
  /** It goes from `scheduled` to `running` to `finished`, unless it is `cancelled`. */
  status: ArenaStatus;
  /** Rises with every change to it or its standings. Of two copies, keep the higher. */
  version: number;
  /** When pairing starts. With `host_starts`, when it is cancelled unless they have. */
  starts_at: string;
  /** When pairing stops. Duels under way then still count. In rounds it is only a limit, until it is over. */
  ends_at: string;
  /** The server's clock when it wrote this. Compare it with yours to show a duel's clock rightly. */
  server_time: string;
  /** How many rows its standings have. */
  players: number;
  /** The reader's own standing, or null if they have none. */
  me: Standing | null;
};

/** An arena that the account hosts or has entered. */
export type ArenaEntry = {
  /** The arena, with the account's standing unless it is removed or banned. */
  arena: Arena;
  /** When the account entered it, or null if it has not. */
  entered_at: string | null;
  /** The name that it goes by there, or null. */
  nickname: string | null;
  /** Whether the host removed it. */
  removed: boolean;
  /** In a tournament, each round with the account's own pairing alone. */
  rounds: Array<Round>;
};

/** How an arena pairs its players. All but `arena` are played in rounds. A later release may add values, so tolerate unknown ones. - `arena`: Whoever waits is paired, again and again, until `ends_at`. - `round_robin`: Everyone meets everyone once. Up to 32 players. Ties go by the points won against the others who are tied. - `swiss`: Equals in points meet, and no two twice. Up to 1,000 players, who may enter late. Ties go by the sum of opponents' points. - `knockout`: A bracket seeded by rating, with byes for the top seeds. Up to 1,024 players. Ties go by the round reached. */
export type ArenaFormat = "arena" | "round_robin" | "swiss" | "knockout" | (string & {});

/** An arena's `version` rose. It comes at most once a second, and is also the answer to `subscribe`. */
export type ArenaFrame = {
  /** Which frame this is. */
  type: "arena";
  /** The whole arena, with your own standing if you have one. */
  arena: Arena;
  /** The first ten standings. */
  top: Array<Standing>;
  /** The `ref` of the frame that this answers, if it had one. */
  ref?: unknown;
};

/** One page of a list. */
export type ArenaPage = {
  /** This page's rows. */
  results: Array<Arena>;
  /** The next page's URL, or null if this is the last. */
  next: string | null;
};

/** An arena with all that was played in it. */
export type ArenaReplays = {
  /** The arena. */
  arena: Arena;
  /** Its duels, oldest first. */
  duels: Array<Duel>;
  /** Two for each duel that is finished, in the same order. */
  replays: Array<Replay>;
};

/** Where an arena stands. - `scheduled`: Players can enter and wait for `starts_at`. - `running`: It pairs until `ends_at`, and then waits for the duels under way. - `finished`: Its last duel has ended. - `cancelled`: Its host called it off before the start, a moderator did, or a tournament had fewer than two players at its start. */
export type ArenaStatus = "scheduled" | "running" | "finished" | "cancelled";

/** Say who you are. It must be the first frame, within 5 seconds, unless the handshake had an `Authorization` header. A refusal is told by the close code alone. */
export type AuthFrame = {
  /** Which frame this is. */
  type: "auth";
  /** An account's token, or null to spectate only. */
  token: string | null;
  /** Any JSON value of your choice. The reply has the same `ref`. */
  ref?: unknown;
};

/** What an OAuth library needs to know, as RFC 8414 has it. */
export type AuthorizationServer = {
  /** This server's address. A redirect has the same in `iss`. */
  issuer: string;
  /** The consent page. Its query has the fields of a grant. */
  authorization_endpoint: string;
  /** Where a code is traded for a token. */
  token_endpoint: string;
  /** Where a token is given back. */
  revocation_endpoint: string;
  /** The API's reference. */
  service_documentation: string;
  /** All that an app can ask for. */
  scopes_supported: Array<Scope>;
  /** Only `code`. */
  response_types_supported: Array<string>;
  /** Only `query`. */
  response_modes_supported: Array<string>;
  /** Only `authorization_code`. */
  grant_types_supported: Array<string>;
  /** Only `S256`. */
  code_challenge_methods_supported: Array<string>;
  /** Only `none`. */
  token_endpoint_auth_methods_supported: Array<string>;
  /** Only `none`. */
  revocation_endpoint_auth_methods_supported: Array<string>;
  /** True: see RFC 9207. */
  authorization_response_iss_parameter_supported: boolean;
};

/** Rows from the top, each of tiles from the left; 0 is empty. It is `rules.size` each way. */
export type Board = Array<Array<number>>;

/** Something for a moderator to look at: a report, an appeal, or a flag that the server raised. */
export type Case = {
  /** The case's id, which is the `target` of `close`. */
  id: string;
  /** Where it came from. */
  kind: CaseKind;
  /** Whether it still waits for a moderator. */
  status: CaseStatus;
  /** Whom it is about. */
  player: User;
  /** The name of a player who deleted their account while banned or held. Else null. */
  former_name: string | null;
  /** The id of the game that it is about, or null. */
  game: string | null;
  /** In a `copied` flag, the id of the game that was repeated. Else null. */
  earlier_game: string | null;
  /** The evidence in words, or what the player wrote in a report or an appeal. */
  reason: string;
  /** Whether it keeps its player off the people's leaderboards. */
  holding: boolean;
  /** When it joined the queue. */
  created_at: string;
  /** In an appeal against an act, that act's id, by which to reverse it. Else null. */
  act: number | null;
};

/** A case has joined the queue. It comes after `subscribe` with the feed `cases`, and may be lost in a fault. */
export type CaseFrame = {
  /** Which frame this is. */
  type: "case";
  /** The new case. */
  case: Case;
};

/** Where a case came from. A later release may add values, so tolerate unknown ones. - `report`: A player reported another. - `appeal`: A player appealed against a notice. - `pace`: Moves came too fast for a hand. - `regularity`: Moves came too evenly for a hand. - `trading`: Two accounts gave each other wins. - `engine`: The moves agree with a program's. - `luck`: The tiles were kinder than chance allows. - `copied`: A daily game repeats an earlier one. - `farming`: Wins came from accounts that were there to lose. */
export type CaseKind = "report" | "appeal" | "pace" | "regularity" | "trading" | "engine" | "luck" | "copied" | "farming" | (string & {});

/** One page of a list. */
export type CasePage = {
  /** This page's rows. */
  results: Array<Case>;
  /** The next page's URL, or null if this is the last. */
  next: string | null;
};

/** Where a case stands. - `open`: It waits for a moderator. - `closed`: A moderator has dealt with it. */
export type CaseStatus = "open" | "closed";

/** Why the server is `unavailable`. - `database`: It cannot reach its database, or cannot write to it. - `busy`: It is full, or is stopping with the request still in hand. */
export type Cause = "database" | "busy";

/** Who may send a player an invite by name. - `anyone`: Any player, unless there is a block between them. The default. - `following`: Only the players whom they follow. - `nobody`: No one. */
export type Challenges = "anyone" | "following" | "nobody";

/** The body of `PATCH /api/v1/arenas/{id}`. */
export type ChangeArenaRequest = {
  /** Its new name. */
  name?: string;
  /** Only before the start. Null is as none is for a new arena. */
  starts_at?: string | null;
  /** Its whole length, from its start. Only for the format `arena`. */
  minutes?: number;
  /** Whether it takes new players. Those who have entered play on. */
  entry?: "open" | "closed";
};

/** The body of `PATCH /api/v1/me`. */
export type ChangeEmailRequest = {
  /** The new address; null or empty removes it. */
  email: string | null | string;
  /** The present password. */
  password: string;
};

/** The body of `POST /api/v1/me/password`. */
export type ChangePasswordRequest = {
  /** The present password. */
  old_password: string;
  /** Held to the same rules as at registration. */
  new_password: string;
};

/** The body of `PATCH /api/v1/me/preferences`. */
export type ChangePreferencesRequest = {
  /** Who may send you an invite by name. */
  challenges?: "anyone" | "following" | "nobody";
};

/** The body of `POST /api/v1/auth/password-reset/check`. */
export type CheckPasswordResetRequest = {
  /** The part of the mailed link after the #. */
  code: string;
};

/** This server's timings, emoji and limits. */
export type Config = {
  /** How long a duel runs, unless its `rules` say otherwise. */
  duel_seconds: number;
  /** The named rules, each with a queue of its own. */
  modes: Record<string, Rules>;
  /** The rules of a solo game on each size of board, by size. */
  sizes: Record<string, Rules>;
  /** The strengths at which the house plays, weakest first. */
  house_levels: Array<HouseLevel>;
  /** From both players being ready to the start. */
  countdown_seconds: number;
  /** How long a place in the queue lasts unless it is renewed. */
  ticket_seconds: number;
  /** How long after the finish a rematch can be offered. */
  rematch_seconds: number;
  /** A duel takes input `seq` once `seq <= pace + pace * seconds since starts_at`. 0 is no rule. */
  pace: number;
  /** How many tiles to come a person is told in a new duel, as a game's `ahead`. */
  tiles_ahead: number;
  /** The most undos in a row. */
  undo_limit: number;
  /** The emoji that a player may send. */
  reactions: Array<string>;
  /** Every size and rate that the server enforces. */
  limits: Limits;
  /** Whether `limits.rates` are enforced. */
  rate_limits: boolean;
  /** Whether the server can mail a reset link. If not, a player asks its host for one. */
  password_reset: boolean;
  /** The IANA zone in which the daily game's and the boards' days begin. */
  time_zone: string;
  /** The server's name, and its host's links. */
  site: Site;
  /** Whether all but this, the descriptions, health checks and signing in needs a token. */
  private: boolean;
  /** Whether the server is private, and a newcomer can join it with a `join_code`. */
  join_code: boolean;
  /** Whether a browser can sign in through a provider, at the page `/auth/oidc`. */
  oidc: boolean;
  /** The server's clock when it wrote this. Compare it with yours to show a duel's clock rightly. */
  server_time: string;
  /** The release of duel2048 that runs here. */
  server_version: string;
};

/** The body of `POST /api/v1/auth/password-reset/confirm`. */
export type ConfirmPasswordResetRequest = {
  /** The part of the mailed link after the #. */
  code: string;
  /** Held to the same rules as at registration. */
  new_password: string;
};

/** The body of `POST /api/v1/moderation/acts`. */
export type CreateActRequest = {
  /** Why. It goes in the log, and no player sees it. */
  reason: string;
  /** For the notice of whoever is told. Without one, it says in general words what was done. */
  message?: string | null;
  /** What to do. */
  act: "hide" | "restore" | "ban" | "unban" | "warn" | "rename" | "mark_bot" | "mark_human" | "void" | "reinstate" | "refund" | "close" | "reopen" | "release" | "rename_arena" | "rename_nickname" | "unlist" | "relist" | "cancel" | "uncancel";
  /** The id of a game for `hide` and `restore`, a duel for `void` and `reinstate`, a case for `close` and `reopen`, an arena for `rename_arena`, `unlist`, `relist`, `cancel` and `uncancel`, and else a player. */
  target: string;
  /** With `ban`: when it ends. Without, it is for good. */
  until?: string | null;
  /** With `rename`, `rename_arena` and `rename_nickname`: the new name. Without, a nickname is removed. */
  name?: string | null;
  /** With `rename_nickname`: the id of the arena. */
  arena?: string | null;
};

/** The body of `POST /api/v1/arenas`. */
export type CreateArenaRequest = {
  /** One line of plain text. */
  name: string;
  /** How it pairs its players. The default is `arena`. */
  format?: "arena" | "round_robin" | "swiss" | "knockout";
  /** How long it pairs. The format `arena` needs it, and the others take none. */
  minutes?: number | null;
  /** Only for `swiss`. The default is enough to leave one winner. */
  rounds?: number | null;
  /** At most 30 days on. With none, an `arena` starts now, and its host starts any other. */
  starts_at?: string | null;
  /** The rules by name. The default is `classic`. */
  mode?: "classic" | "blitz" | "mini" | "big" | null;
  /** Any other rules, in place of `mode`. */
  rules?: {
    /** The board's width and height. The default is 4. */
    size?: number | null;
    /** The tile that wins: a power of two, by default 2048. On size 3: at most 1024, by default 256. */
    goal?: number | null;
    /** How long the duel runs. The default is `duel_seconds` in `GET /config`. */
    seconds?: number | null;
  } | null;
  /** Put it in the public list, and its duels in the feeds. The default is false. */
  listed?: boolean;
  /** Make it an arena for bots. The default is for people. */
  bots?: boolean;
};

/** The body of `POST /api/v1/duels`. */
export type CreateDuelRequest = {
  /** Play the house at this level. Give either this or `ghost`. */
  house?: "beginner" | "casual" | "strong" | "expert" | "master" | null;
  /** With `house`: the rules by name. The default is `classic`. */
  mode?: "classic" | "blitz" | "mini" | "big" | null;
  /** With `house`: any other rules, in place of `mode`. */
  rules?: {
    /** The board's width and height. The default is 4. */
    size?: number | null;
    /** The tile that wins: a power of two, by default 2048. On size 3: at most 1024, by default 256. */
    goal?: number | null;
    /** How long the duel runs. The default is `duel_seconds` in `GET /config`. */
    seconds?: number | null;
  } | null;
  /** Race this game of a finished duel, on its tiles and rules. */
  ghost?: string | null;
  /** With `ghost`: the size of board that you are ready to draw, by default 4. */
  size?: number | null;
};

/** The body of `POST /api/v1/oauth/grants`. */
export type CreateGrantRequest = {
  /** Always `code`. */
  response_type: string;
  /** The app's name: one line of up to 100 characters, with no direction marks. It is not registered. */
  client_id: string;
  /** https, http on loopback, or a private scheme with a dot in it. It must be ASCII, with no fragment or user name, and no `code`, `state`, `iss` or `error` in its query. The answer is added to it as it was written. */
  redirect_uri: string;
  /** Scopes, separated by spaces. The default is `play`. */
  scope?: string | null;
  /** Comes back as it is. */
  state?: string | null;
  /** The SHA-256 hash of the app's `code_verifier`, in base64url with no padding. */
  code_challenge: string;
  /** Always `S256`. */
  code_challenge_method: string;
};

/** The body of `POST /api/v1/auth/guest`. */
export type CreateGuestRequest = {
  /** A private server is `forbidden` without it. Letter case, spaces and punctuation do not matter. */
  join_code?: string | null;
};

/** The body of `POST /api/v1/invites`. */
export type CreateInviteRequest = {
  /** The one username that may accept it. */
  to?: string | null;
  /** The rules by name. With neither this nor `rules`, `classic`. */
  mode?: "classic" | "blitz" | "mini" | "big" | null;
  /** Any other rules, in place of `mode`. */
  rules?: {
    /** The board's width and height. The default is 4. */
    size?: number | null;
    /** The tile that wins: a power of two, by default 2048. On size 3: at most 1024, by default 256. */
    goal?: number | null;
    /** How long the duel runs. The default is `duel_seconds` in `GET /config`. */
    seconds?: number | null;
  } | null;
};

/** The body of `POST /api/v1/reports`. */
export type CreateReportRequest = {
  /** The id of the player to report. */
  user: string;
  /** The id of that player's game, if it is about one. */
  game?: string | null;
  /** What is wrong, in the reporter's own words. */
  reason: string;
};

/** The body of `POST /api/v1/me/tokens`. */
export type CreateTokenRequest = {
  /** To tell it from your other tokens. */
  name: string;
  /** What it may do. The default is `play`, and each but `watch` includes `read`. `moderate` is for moderators. */
  scopes?: Array<"read" | "play" | "social" | "organise" | "moderate" | "watch"> | null;
};

/** The body of `DELETE /api/v1/me`. */
export type DeleteAccountRequest = {
  /** A guest needs none. */
  password?: string | null;
  /** In place of a password: what the page `/auth/oidc?confirm` ends with. */
  confirmation?: string | null;
};

/** A slide. - `up`: Slide every tile up. - `down`: Slide every tile down. - `left`: Slide every tile left. - `right`: Slide every tile right. */
export type Direction = "up" | "down" | "left" | "right";

/** Two players racing on the same tiles. */
export type Duel = {
  /** The duel's id. */
  id: string;
  /** How the players met. */
  kind: DuelKind;
  /** The id of the arena that paired them, or null. */
  arena: string | null;
  /** One of the `modes` in `GET /config`, or null for other rules. */
  mode: string | null;
  /** What both games are played by. A rematch keeps them. */
  rules: Rules;
  /** Whether it changes the players' ratings. It can turn false, up to its end. */
  rated: boolean;
  /** Null until it is over. Then whether both players made at least 10 moves, or one built the goal. If not, it is not `rated`. */
  played: boolean | null;
  /** Whether a moderator or a host voided it. `winner` and `reason` stay as they were. */
  voided: boolean;
  /** Whether the server was down or late for more than 10 seconds of its clock, or for more than 2 that include its end. If so, it is not `rated`, and pays no points in an arena. */
  interrupted: boolean;
  /** It goes from `waiting` to `active` to `finished`, or from `waiting` to `aborted`. */
  status: DuelStatus;
  /** Rises with every change but the players' progress. Of two copies, keep the higher. */
  version: number;
  /** When it is aborted, unless both players are ready by then. */
  ready_by: string;
  /** When the countdown ends and inputs are taken. Null until both are ready. */
  starts_at: string | null;
  /** An input counts only if it is stored before this. Null until both are ready, then fixed. */
  ends_at: string | null;
  /** The server's clock when it wrote this. Compare it with yours to show a duel's clock rightly. */
  server_time: string;
  /** When it ended, or null. */
  finished_at: string | null;
  /** Until when a rematch can be offered, or null if none can be. */
  rematch_until: string | null;
  /** The id of the user who declined a rematch, or null. */
  rematch_declined_by: string | null;
  /** Both sides, always in the same order. */
  players: Array<Player>;
  /** The winner's user id. Null until the end, for a draw, and if it was aborted. */
  winner: string | null;
  /** Why it ended, or null. */
  reason: DuelReason | null;
  /** If it was aborted: the id of the user who left, or of each who was not ready in time. It is empty if the server was down or late, and then the duel counts against nobody. */
  aborted_by: Array<string>;
  /** The SHA-256 of the seed's bytes, in hex. Public from the start, so the tiles cannot be changed later. */
  commitment: string;
  /** The seed of both games, in hex. Null until the duel is over. */
  seed: string | null;
  /** The id of the duel that this is a rematch of, or null. */
  previous: string | null;
  /** The id of its rematch, once both players want one. Otherwise null. */
  next: string | null;
  /** The reader's own game, or null for a spectator. Nobody else sees a board until the end. */
  game: Game | null;
};

/** A duel changed: matched, ready, started, over, or a rematch wanted. It is also the answer to `subscribe`. */
export type DuelFrame = {
  /** Which frame this is. */
  type: "duel";
  /** The whole duel, with your own game if you play in it. */
  duel: Duel;
  /** The `ref` of the frame that this answers, if it had one. */
  ref?: unknown;
};

/** How the players met. A rematch keeps its kind. A later release may add values, so tolerate unknown ones. - `quick`: In the queue. - `invite`: By an invite. Such a duel is unlisted and unrated. - `house`: Against the house. Such a duel is unlisted and unrated, and enters no leaderboard and no statistics. - `ghost`: Against the ghost of an earlier game. It counts for as little as one against the house. - `arena`: In an arena. Such a duel is unrated and has no rematch. It is listed if its arena is. */
export type DuelKind = "quick" | "invite" | "house" | "ghost" | "arena" | (string & {});

/** One page of a list. */
export type DuelPage = {
  /** This page's rows. */
  results: Array<Duel>;
  /** The next page's URL, or null if this is the last. */
  next: string | null;
};

/** Why a duel ended. A later release may add values, so tolerate unknown ones. - `tile`: The winner built the goal. - `time`: The clock ran out. The higher score wins. - `stuck`: Both boards are stuck. The higher score wins. - `resigned`: The loser resigned. - `left`: A player resigned while it was waiting, so it is aborted. - `no_show`: A player was not ready by `ready_by`, so it is aborted. */
export type DuelReason = "tile" | "time" | "stuck" | "resigned" | "left" | "no_show" | (string & {});

/** Where a duel stands. - `waiting`: Both players must get ready by `ready_by`. - `active`: Counting down to `starts_at`, then running until `ends_at`. - `finished`: It started, and is over. - `aborted`: It never started. */
export type DuelStatus = "waiting" | "active" | "finished" | "aborted";

/** Why a request or a frame was refused. A later release may add values, so tolerate unknown ones. - `invalid`: The request is malformed. `errors` says what is wrong with each field. - `unauthenticated`: The token is missing, unknown or revoked. - `bad_credentials`: The username or password is wrong. The token, if one was sent, is still good. - `forbidden`: This account, or this kind of token, may not do that. - `banned`: A moderator has banned the account. `until` says for how long, and `message` why. - `not_accepting`: The player named takes no invite from you, or the host of this one does not play you. - `not_found`: No such route, or nothing has that id, code or name. - `method_not_allowed`: The route exists, but not with this method. - `too_large`: The body is over `limits.body_bytes`. - `unsupported_media_type`: The body is not declared as JSON. - `seq_conflict`: Another device moved. Drop what you have not sent, and adopt the error's `game`. - `seq_gap`: An earlier input is missing. Await the replies in flight, then send again from `game.seq + 1`. - `not_started`: The duel is waiting or counting down. Send again after `retry_after_ms`. - `game_over`: The game has ended, or its duel has. - `paused`: The solo game is paused at its win. Send `continue`. - `not_allowed_in_duel`: A duel's game takes no `undo` or `continue`, and ends only with its duel. - `not_allowed_in_daily`: The daily game takes no `undo`. - `nothing_to_undo`: `undos_left` is 0. - `not_paused`: `continue` was sent to a game that is not paused. - `username_taken`: Another account has that username in some letter case, or one that reads like it. - `player_busy`: You are in an unfinished duel. Finish it or resign first. - `host_busy`: The invite's host is in another duel. The invite stays open, so try later. - `wrong_size`: The invite or the ghost is not for the `size` that you sent. `rules` has its own, and an invite stays open. - `own_invite`: You cannot duel yourself. - `invite_closed`: The invite was accepted, cancelled or declined, or has expired. - `not_finished`: The game or duel has to be over first. - `duel_closed`: The time for a rematch or a reaction has passed, the rematch was declined, or a player is deleted or banned. - `arena_closed`: The arena is over or cancelled, the player is knocked out, or it takes no new players. - `limit_reached`: One of the `limits` in the server's config is used up. `detail` says which. - `rate_limited`: One of `limits.rates` is used up, or a wait after a declined invite or aborted duels is not over. Send again after `retry_after_ms`. - `too_fast`: The input is ahead of the duel's pace. Send it again after `retry_after_ms`. - `server_error`: A fault in the server, which it has logged. - `unavailable`: The database cannot be reached or the server is full, as `cause` says, so the outcome is unknown. Sending the same inputs again is safe. */
export type ErrorCode = "invalid" | "unauthenticated" | "bad_credentials" | "forbidden" | "banned" | "not_accepting" | "not_found" | "method_not_allowed" | "too_large" | "unsupported_media_type" | "seq_conflict" | "seq_gap" | "not_started" | "game_over" | "paused" | "not_allowed_in_duel" | "not_allowed_in_daily" | "nothing_to_undo" | "not_paused" | "username_taken" | "player_busy" | "host_busy" | "wrong_size" | "own_invite" | "invite_closed" | "not_finished" | "duel_closed" | "arena_closed" | "limit_reached" | "rate_limited" | "too_fast" | "server_error" | "unavailable" | (string & {});

/** A frame was refused. The socket stays open. */
export type ErrorFrame = {
  /** Which frame this is. */
  type: "error";
  /** The HTTP status that goes with the code. */
  status: number;
  /** What went wrong. This is stable: act on it, never on the words. */
  code: ErrorCode;
  /** The code in words. */
  title: string;
  /** What went wrong this time, in words fit to show a person. */
  detail: string;
  /** With `invalid`: the messages for each field at fault. */
  errors?: Record<string, Array<string>>;
  /** With a refused input: the game as it is stored. */
  game?: Game;
  /** With `wrong_size`: the rules on offer. */
  rules?: Rules;
  /** With `rate_limited`, `too_fast`, `not_started` and `unavailable`: how long to wait. */
  retry_after_ms?: number;
  /** With `unavailable`: why. */
  cause?: Cause;
  /** With `banned`: when the ban ends, or null if it is for good. */
  until?: string | null;
  /** With `banned`: what the moderator says to the player. */
  message?: string;
  /** With `banned` at login: a token with which to read notices, appeal, export or delete the account. */
  token?: string;
  /** With `token`: whose it is. */
  user?: User;
  /** With `forbidden`: the scope that the token lacks, if that is why. */
  scope?: Scope;
  /** The `ref` of the frame that this answers, if it had one. */
  ref?: unknown;
};

/** The frames that the server pushes, by type. */
export type Events = {
  /** The first frame on every accepted socket */
  hello: HelloFrame;
  /** An arena's `version` rose */
  arena: ArenaFrame;
  /** A case has joined the queue */
  case: CaseFrame;
  /** A duel changed: matched, ready, started, over, or a rematch wanted */
  duel: DuelFrame;
  /** A listed duel became active, or finished */
  feed: FeedFrame;
  /** One of your games changed, by anything but this socket's input */
  game_changed: GameChangedFrame;
  /** An invite that you host or that names you changed */
  invite: InviteFrame;
  /** The moderators have a message for you */
  notice: NoticeFrame;
  /** Another player's game changed */
  progress: ProgressFrame;
  /** A player sent an emoji */
  reaction: ReactionFrame;
};

/** The body of `POST /api/v1/oauth/token`. */
export type ExchangeCodeRequest = {
  /** Always `authorization_code`. */
  grant_type: string;
  /** From the redirect's query. */
  code: string;
  /** The 43 to 128 random characters that `code_challenge` was made from. */
  code_verifier: string;
  /** Exactly as it was in the request for consent. */
  redirect_uri: string;
  /** Exactly as it was there. It may come as the user name of Basic authentication instead. */
  client_id: string;
};

/** All of an account's data. Every list is oldest first. */
export type Export = {
  /** When this was made. */
  exported_at: string;
  /** The account. */
  user: Account;
  /** Its tokens, without their secrets. */
  tokens: Array<Token>;
  /** When it played from which network, without the hashes. */
  addresses: Array<Address>;
  /** Who signs in to it through a provider, or null. */
  identity: Identity | null;
  /** Its games, solo and in duels, with every input. */
  games: Array<ExportedGame>;
  /** Of those of its games that have been analysed. */
  analyses: Array<Analysis>;
  /** Totals over the account's games and duels. */
  stats: Stats;
  /** All that its games offered to a leaderboard. */
  results: Array<Result>;
  /** Who may challenge it. */
  preferences: Preferences;
  /** The players whom it follows. */
  following: Array<Tie>;
  /** The players whom it has blocked. */
  blocks: Array<Tie>;
  /** Its duels. */
  duels: Array<Duel>;
  /** The invites that it made or that name it. */
  invites: Array<Invite>;
  /** The arenas that it hosts or has entered. */
  arenas: Array<ArenaEntry>;
  /** The reports that it sent. */
  reports: Array<Report>;
  /** What moderators told it. */
  notices: Array<Notice>;
  /** The appeals that it sent. */
  appeals: Array<Appeal>;
  /** The duels that it voided in its arenas. */
  voids: Array<Void>;
  /** What moderators did to it. */
  moderation: Array<ModerationAct>;
};

/** A game with its inputs. Once it has a `seed`, `duel2048 verify` can check it. */
export type ExportedGame = {
  /** The game's id. */
  id: string;
  /** The id of the user who plays it. */
  player: string;
  /** The id of its duel, or null for a solo game. */
  duel: string | null;
  /** Whether it takes inputs. */
  status: GameStatus;
  /** How a finished solo game ended. Null until then, and always null in a duel. */
  result: GameResult | null;
  /** Whether the board has ever held the goal. An undo does not take that back. */
  won: boolean;
  /** The tiles now. */
  board: Board;
  /** The sum of the tiles made by merging. */
  score: number;
  /** The highest tile on the board. */
  best_tile: number;
  /** Slides that changed the board, plus undos. */
  moves: number;
  /** Inputs stored, slides that changed nothing included. The next input is number `seq + 1`. */
  seq: number;
  /** How many undos in a row are possible now. Always 0 in a duel or a daily game. */
  undos_left: number;
  /** The slides that would change the board now. Empty unless the game is `active`. */
  legal: Array<Direction>;
  /** Time played: the sum of the gaps between inputs, each counted up to 60 seconds. */
  elapsed_ms: number;
  /** When it was made. */
  created_at: string;
  /** When its latest input was stored, or null before the first. */
  last_input_at: string | null;
  /** When it ended, or null. */
  finished_at: string | null;
  /** The SHA-256 of the seed's bytes, in hex. Public from the start, so the tiles cannot be changed later. */
  commitment: string;
  /** The 32 bytes that decide every tile, in hex. Null until the game is over, and its duel or day. */
  seed: string | null;
  /** What it is played by. */
  rules: Rules;
  /** The day whose daily game this is. Else null. */
  daily: string | null;
  /** When that day ends it, and the next daily game comes. Else null. */
  day_ends_at: string | null;
  /** The tile of the next slide that changes the board, of the one after, and so on. Empty for a bot, outside a duel, and once the game is over. */
  ahead: Array<TileAhead>;
  /** True if a moderator has hidden it. Only its owner is told, when reading it by REST. */
  hidden?: boolean;
  /** The version of the replay format: 1. */
  format: number;
  /** The board's width and height. */
  size: number;
  /** How many tiles ahead its duel told each person. 0 for a solo game. */
  tiles_ahead: number;
  /** Every input, in order. */
  actions: Array<Action>;
  /** When each input was stored, in milliseconds since the duel's `starts_at` or a solo `created_at`. */
  times_ms: Array<number>;
};

/** A listed duel became active, or finished. It comes after `subscribe` with `feed`, and may be lost in a fault. To miss no result, read `GET /results`. */
export type FeedFrame = {
  /** Which frame this is. */
  type: "feed";
  /** The duel, of any mode. Its `game` is null, for its players too. */
  duel: Duel;
};

/** A player who follows you. */
export type Follower = {
  /** The player. */
  user: User;
  /** Whether you follow each other, and so are friends. */
  mutual: boolean;
};

/** One page of a list. */
export type FollowerPage = {
  /** This page's rows. */
  results: Array<Follower>;
  /** The next page's URL, or null if this is the last. */
  next: string | null;
};

/** A player whom you follow. */
export type Following = {
  /** The player. */
  user: User;
  /** Whether you follow each other, and so are friends. */
  mutual: boolean;
  /** Whether they have a socket open, as of at most 30 seconds ago. Null unless `mutual`. */
  online: boolean | null;
  /** The id of their unfinished listed duel, if any. Null unless `mutual`. */
  duel: string | null;
};

/** One page of a list. */
export type FollowingPage = {
  /** This page's rows. */
  results: Array<Following>;
  /** The next page's URL, or null if this is the last. */
  next: string | null;
};

/** One player's board, solo or in a duel. Of two copies, keep the higher `seq`, then the finished. */
export type Game = {
  /** The game's id. */
  id: string;
  /** The id of the user who plays it. */
  player: string;
  /** The id of its duel, or null for a solo game. */
  duel: string | null;
  /** Whether it takes inputs. */
  status: GameStatus;
  /** How a finished solo game ended. Null until then, and always null in a duel. */
  result: GameResult | null;
  /** Whether the board has ever held the goal. An undo does not take that back. */
  won: boolean;
  /** The tiles now. */
  board: Board;
  /** The sum of the tiles made by merging. */
  score: number;
  /** The highest tile on the board. */
  best_tile: number;
  /** Slides that changed the board, plus undos. */
  moves: number;
  /** Inputs stored, slides that changed nothing included. The next input is number `seq + 1`. */
  seq: number;
  /** How many undos in a row are possible now. Always 0 in a duel or a daily game. */
  undos_left: number;
  /** The slides that would change the board now. Empty unless the game is `active`. */
  legal: Array<Direction>;
  /** Time played: the sum of the gaps between inputs, each counted up to 60 seconds. */
  elapsed_ms: number;
  /** When it was made. */
  created_at: string;
  /** When its latest input was stored, or null before the first. */
  last_input_at: string | null;
  /** When it ended, or null. */
  finished_at: string | null;
  /** The SHA-256 of the seed's bytes, in hex. Public from the start, so the tiles cannot be changed later. */
  commitment: string;
  /** The 32 bytes that decide every tile, in hex. Null until the game is over, and its duel or day. */
  seed: string | null;
  /** What it is played by. */
  rules: Rules;
  /** The day whose daily game this is. Else null. */
  daily: string | null;
  /** When that day ends it, and the next daily game comes. Else null. */
  day_ends_at: string | null;
  /** The tile of the next slide that changes the board, of the one after, and so on. Empty for a bot, outside a duel, and once the game is over. */
  ahead: Array<TileAhead>;
  /** True if a moderator has hidden it. Only its owner is told, when reading it by REST. */
  hidden?: boolean;
};

/** How well one game was played. */
export type GameAccuracy = {
  /** The game's id. */
  game: string;
  /** The id of its duel, or null. */
  duel: string | null;
  /** The board's width and height. */
  size: number;
  /** When the game ended. */
  at: string;
  /** As in its analysis. Null too while it is `pending`. */
  accuracy: number | null;
  /** Whether it is still being worked out. */
  pending: boolean;
};

/** One page of a list. */
export type GameAccuracyPage = {
  /** This page's rows. */
  results: Array<GameAccuracy>;
  /** The next page's URL, or null if this is the last. */
  next: string | null;
};

/** One of your games changed, by anything but this socket's input. Another device moved, or its duel ended. */
export type GameChangedFrame = {
  /** Which frame this is. */
  type: "game_changed";
  /** The whole game. */
  game: Game;
};

/** The answer to `input`. It is sent once the inputs are committed. */
export type GameFrame = {
  /** Which frame this is. */
  type: "game";
  /** The game after the inputs, as it is committed to the database. */
  game: Game;
  /** One for each new input that was applied. An input that repeats a stored one has none. */
  steps: Array<Step>;
  /** The refusal that kept the rest of the inputs out, or null if all were taken. */
  stopped: ErrorCode | null;
  /** Comes when `stopped` is `too_fast` or `not_started`: how long to wait before sending the rest. */
  retry_after_ms?: number;
  /** The `ref` of the frame that this answers, if it had one. */
  ref?: unknown;
};

/** One page of a list. */
export type GamePage = {
  /** This page's rows. */
  results: Array<Game>;
  /** The next page's URL, or null if this is the last. */
  next: string | null;
};

/** How a solo game ended. A later release may add values, so tolerate unknown ones. - `won`: It held the goal at some time. - `lost`: The board got stuck. - `abandoned`: The player ended it, or for a daily game the day did. */
export type GameResult = "won" | "lost" | "abandoned" | (string & {});

/** Where a game stands. - `active`: Open. A duel's game is active from its creation, but takes inputs only from `starts_at`. - `paused`: A solo game has just built its goal for the first time, and waits for `continue`. - `finished`: Over for good. */
export type GameStatus = "active" | "paused" | "finished";

/** The game that a ghost repeats. */
export type GhostOf = {
  /** That game's id. */
  game: string;
  /** Who played it. */
  user: User;
};

/** The body of `POST /api/v1/oauth/revoke`. */
export type GiveBackTokenRequest = {
  /** The token to revoke. */
  token: string;
  /** If it is given, it must be the one that the token was given to. */
  client_id?: string | null;
};

/** A player's consent. */
export type Grant = {
  /** Send the browser here: `redirect_uri` with `code`, `state` and `iss`. */
  redirect: string;
};

/** Your finished duels against one player, private ones too. Voided duels do not count. */
export type HeadToHead = {
  /** Those that you won. */
  wins: number;
  /** Those that nobody won. */
  draws: number;
  /** Those that they won. */
  losses: number;
};

/** A sign of life. */
export type Health = {
  /** Always `ok`. */
  status: "ok";
};

/** The first frame on every accepted socket. It has all that you need to carry on after a reconnect. */
export type HelloFrame = {
  /** Which frame this is. */
  type: "hello";
  /** Who you are, or null with no token or one that only watches. */
  user: User | null;
  /** The server's clock when it wrote this. Compare it with yours to show a duel's clock rightly. */
  server_time: string;
  /** Your unfinished duel, or null. */
  duel: Duel | null;
  /** Your latest duel that has ended, or null. */
  last_duel: Duel | null;
  /** The `ref` of the frame that this answers, if it had one. */
  ref?: unknown;
};

/** How strongly the house plays. - `beginner`: At random, about 1.5 moves a second. - `casual`: The slide that looks best now, about 2.5 moves a second. - `strong`: Thinks one new tile ahead when its board is nearly full, at about 4 moves a second. - `expert`: Thinks up to two new tiles ahead when its board is nearly full, at about 6 moves a second. - `master`: Plays by the evaluator that judges games, at about 7 moves a second. Above size 4, it thinks as `expert` does. */
export type HouseLevel = "beginner" | "casual" | "strong" | "expert" | "master";

/** A person at an OpenID Connect provider. */
export type Identity = {
  /** The provider's address. */
  issuer: string;
  /** The provider's id for the person. */
  subject: string;
  /** When they last signed in through it. */
  signed_in_at: string;
};

/** Play actions in a game, solo or duel. You need not wait for one reply before sending the next frame. Actions that repeat what is stored at their numbers are skipped, so after a reconnect send again all that was not answered. */
export type InputFrame = {
  /** Which frame this is. */
  type: "input";
  /** The first action's number: the game's `seq`, plus those in flight, plus 1. */
  seq: number;
  /** A list of 1 to 256 of up, down, left, right, undo, continue. Applied in order, up to the first refusal. */
  actions: Array<Action>;
  /** The id of one of your games. */
  game: string;
  /** Any JSON value of your choice. The reply has the same `ref`. */
  ref?: unknown;
};

/** An offer of a private duel. */
export type Invite = {
  /** What names it in the API. Whoever has it can accept, unless `to` is set. */
  code: string;
  /** A link for a person to open in a browser. */
  url: string;
  /** Who made it. */
  host: User;
  /** The only player who may accept it, or null for anyone. */
  to: User | null;
  /** One of the `modes` in `GET /config`, or null for other rules. */
  mode: string | null;
  /** What the duel will be played by. */
  rules: Rules;
  /** Whether it can still be accepted. */
  status: InviteStatus;
  /** When it lapses. */
  expires_at: string;
  /** The id of the duel that it made, once accepted. Otherwise null. */
  duel: string | null;
  /** When someone last tried to accept it and got `host_busy`, to the minute. Else null. */
  missed_at: string | null;
};

/** An invite that you host or that names you changed. After a reconnect, list your invites again. */
export type InviteFrame = {
  /** Which frame this is. */
  type: "invite";
  /** The whole invite. */
  invite: Invite;
};

/** One page of a list. */
export type InvitePage = {
  /** This page's rows. */
  results: Array<Invite>;
  /** The next page's URL, or null if this is the last. */
  next: string | null;
};

/** Where an invite stands. - `open`: It can be accepted. - `accepted`: It has made a duel. - `cancelled`: Its host withdrew it, or the server closed it, as after a block or a deletion. - `declined`: The player it names turned it down. - `expired`: Nobody accepted it in time. */
export type InviteStatus = "open" | "accepted" | "cancelled" | "declined" | "expired";

/** The body of `PUT /api/v1/queue`. */
export type JoinQueueRequest = {
  /** Which queue. The default is `classic`. */
  mode?: "classic" | "blitz" | "mini" | "big" | null;
  /** An arena's id, in place of `mode`. */
  arena?: string | null;
  /** With `arena`: the name to go by there, of 1 to 30 characters in any script. */
  nickname?: string | null;
};

/** A move against the best slide on the same board. It is never judged on the tile that came. */
export type Judged = {
  /** The input's number in its game. */
  seq: number;
  /** The slide that was made. */
  action: Direction;
  /** The best slide. Null among tiles too large for the model to judge. */
  best: Direction | null;
  /** What the move lost against the best, in expected points; 0 for the best. Null where `best` is. A `heuristic` model counts in units of its own. */
  loss: number | null;
  /** Null for a move that lost little or nothing, or was not judged. */
  judgement: Judgement | null;
};

/** One page of a list. */
export type JudgedPage = {
  /** This page's rows. */
  results: Array<Judged>;
  /** The next page's URL, or null if this is the last. */
  next: string | null;
};

/** How much a move lost. Each model has its own bounds. - `inaccuracy`: Enough to notice. - `mistake`: Much. - `blunder`: A large part of what the game had left to give. */
export type Judgement = "inaccuracy" | "mistake" | "blunder";

/** A player's best on one leaderboard. */
export type LeaderboardRow = {
  /** From 1, with no ties: the earlier of two equal values is ahead. */
  rank: number;
  /** The player. */
  user: User;
  /** A score, a number of moves or a rating, as the board says. */
  value: number;
  /** The game that earned it. It has a replay: on `daily`, once the day is over. Null on `rating`. */
  game: string | null;
  /** When it was earned. */
  achieved_at: string;
  /** On `score`, how many undos the game had used by then. Null on other boards. */
  undos: number | null;
};

/** One page of a list. */
export type LeaderboardRowPage = {
  /** This page's rows. */
  results: Array<LeaderboardRow>;
  /** The next page's URL, or null if this is the last. */
  next: string | null;
};

/** The most of each thing that the server takes. */
export type Limits = {
  /** Bytes in a request's line and headers. */
  header_bytes: number;
  /** Bytes in a request's body. */
  body_bytes: number;
  /** Seconds for a request's body to arrive. */
  body_seconds: number;
  /** Seconds that a connection may go without a whole request head. */
  idle_seconds: number;
  /** Requests on one connection that wait for their replies. */
  pipelined_requests: number;
  /** Seconds that a client may take nothing of what it is sent. */
  unread_seconds: number;
  /** Bytes in a frame from a client. */
  frame_bytes: number;
  /** Levels of nesting in a body or a frame. */
  json_depth: number;
  /** Actions in one request or frame. */
  actions_per_input: number;
  /** Inputs in one game. Past it, the game can still be ended. */
  game_inputs: number;
  /** An account's unfinished solo games. */
  unfinished_games: number;
  /** Open invites that an account hosts. */
  open_invites: number;
  /** Players whom an account follows. */
  follows_per_account: number;
  /** Players whom an account has blocked. */
  blocks_per_account: number;
  /** Unfinished duels against the house or a ghost, on the whole server. */
  house_duels: number;
  /** Those of them that were asked for from one address. */
  house_duels_per_address: number;
  /** The last of them, of which an address gets at most two. */
  house_duels_reserved: number;
  /** Scheduled and running arenas that an account hosts. */
  unfinished_arenas: number;
  /** Players who enter one arena, removed and banned ones too. */
  players_per_arena: number;
  /** Duels in an arena's `duels.csv` or `replays.json`. */
  duels_per_download: number;
  /** Inputs of all the games in an arena's `replays.json`. */
  inputs_per_download: number;
  /** Characters in an arena's name. */
  arena_name_chars: number;
  /** An account's named tokens and apps' tokens together. It keeps as many logins too, the latest used. */
  tokens_per_account: number;
  /** Characters in an app's `redirect_uri` or `state`. */
  oauth_field_chars: number;
  /** Characters in a report's reason. */
  report_reason_chars: number;
  /** An account's open sockets. */
  sockets_per_account: number;
  /** Open sockets from one address. */
  sockets_per_address: number;
  /** Duels, arenas and feeds that one socket follows. */
  subscriptions_per_socket: number;
  /** Feed events that wait in one server for its subscribers. Past it, the oldest are dropped. */
  feed_backlog: number;
  /** Bytes that a socket may leave unread before it is closed with 4408. */
  unread_bytes_per_socket: number;
  /** How often things may be done. */
  rates: Rates;
};

/** The body of `POST /api/v1/auth/login`. */
export type LogInRequest = {
  /** Letter case and surrounding spaces do not matter. */
  username: string;
  /** Exactly as it was set. */
  password: string;
};

/** The end of a wait in the queue. You have an unfinished duel. */
export type Matched = {
  /** Which of the replies this is. */
  status: "matched";
  /** That duel. If it is `waiting`, get ready next. */
  duel: Duel;
};

/** Something that a moderator did to the account. */
export type ModerationAct = {
  /** What was done, such as `hide`, `ban` or `rename`. */
  kind: string;
  /** The id of the user, game, duel or arena that it was done to. */
  target: string;
  /** When it was done. */
  at: string;
};

/** A named token that was just made. */
export type NewToken = {
  /** The token's id, by which it is revoked. */
  id: string;
  /** The name that its owner gave it, or an app's `client_id`. In an export, a login's is empty. */
  name: string;
  /** What it was given. Each but `watch` includes `read`. */
  scopes: Array<Scope>;
  /** The origin of an app's `redirect_uri`, or its private scheme. Null for a named token. */
  origin: string | null;
  /** When it was made. */
  created_at: string;
  /** When it was last used, up to an hour behind. */
  last_used_at: string;
  /** The secret. It is never shown again. */
  token: string;
};

/** What comes next for a player, in a format that has rounds. */
export type Next = {
  /** What it is. */
  step: NextStep;
  /** Whom they `meet`, or else null. */
  opponent: User | null;
  /** That opponent's nickname, or null. */
  nickname: string | null;
  /** When whichever of the two has no ticket gives a walkover. Null once they have a duel. */
  deadline: string | null;
};

/** What comes next for a player in a tournament. - `meet`: They have an opponent in this round, and it is not yet decided. - `bye`: They have no opponent in this round. - `wait`: They wait for the start, or for the round to end. - `out`: They have been knocked out. */
export type NextStep = "meet" | "bye" | "wait" | "out";

/** A message from the moderators. */
export type Notice = {
  /** The notice's id. */
  id: string;
  /** What it tells of. */
  kind: NoticeKind;
  /** What the moderator wrote for the player, or else what was done in general words. */
  message: string;
  /** The id of the game that it is about, or null. */
  game: string | null;
  /** When it was sent. */
  created_at: string;
  /** Whether it can be appealed: once, and only while what it tells of stands. */
  appealable: boolean;
};

/** The moderators have a message for you. It may be lost in a fault, and `GET /me/notices` has them all. */
export type NoticeFrame = {
  /** Which frame this is. */
  type: "notice";
  /** The new notice. */
  notice: Notice;
};

/** What a notice tells of. A later release may add values, so tolerate unknown ones. - `hide`: A game is hidden from the leaderboards. - `restore`: A hidden game counts again. - `ban`: The account is banned. - `unban`: Its ban is lifted. - `warn`: A warning. - `withdraw`: A warning is withdrawn. - `rename`: The account has a new name. - `mark_bot`: It is marked as a bot. - `mark_human`: It is marked as a person. - `void`: One of its duels is void. - `reinstate`: A void duel counts again. - `refund`: Rating that it lost to a cheat is given back. - `reclaim`: A refund is taken back. - `hold`: It is off the people's leaderboards until a moderator has looked. - `release`: That hold has ended. - `rename_arena`: An arena that it hosts has a new name. - `rename_nickname`: Its nickname in an arena is changed. - `unlist`: An arena that it hosts has left the public list. - `relist`: It is listed again. - `cancel`: It is cancelled. - `uncancel`: It is brought back. - `report`: How one of the account's reports ended. - `appeal`: The answer to one of its appeals. */
export type NoticeKind = "hide" | "restore" | "ban" | "unban" | "warn" | "withdraw" | "rename" | "mark_bot" | "mark_human" | "void" | "reinstate" | "refund" | "reclaim" | "hold" | "release" | "rename_arena" | "rename_nickname" | "unlist" | "relist" | "cancel" | "uncancel" | "report" | "appeal" | (string & {});

/** One page of a list. */
export type NoticePage = {
  /** This page's rows. */
  results: Array<Notice>;
  /** The next page's URL, or null if this is the last. */
  next: string | null;
};

/** The answer to a frame that gives nothing back. */
export type OkFrame = {
  /** Which frame this is. */
  type: "ok";
  /** The `ref` of the frame that this answers, if it had one. */
  ref?: unknown;
};

/** Two players who meet in a round, or one who has a bye. */
export type Pairing = {
  /** The higher seed first. A bye has one. */
  players: Array<User>;
  /** The nickname of each, or null. */
  nicknames: Array<string | null>;
  /** The seed of each. */
  seeds: Array<number>;
  /** The id of their latest duel, or null if they have had none. */
  duel: string | null;
  /** How it was decided, or null until it is. */
  outcome: PairingOutcome | null;
  /** The id of the player who won or went on, or null. */
  winner: string | null;
  /** What it gave each. */
  points: Array<number>;
};

/** How a pairing was decided. A later release may add values, so tolerate unknown ones. - `win`: One won their duel. - `draw`: They drew. - `walkover`: One did not come, left, or is no longer in the arena. - `bye`: There was no opponent. - `seed`: In a knockout, the higher seed went on after three draws, or because neither came. - `absent`: Neither came, so neither has points. - `void`: Their duel was voided, so neither has points. */
export type PairingOutcome = "win" | "draw" | "walkover" | "bye" | "seed" | "absent" | "void" | (string & {});

/** Ask for the server's time. Use it to measure lag and your clock's skew. */
export type PingFrame = {
  /** Which frame this is. */
  type: "ping";
  /** Any JSON value of your choice. The reply has the same `ref`. */
  ref?: unknown;
};

/** The answer to inputs. */
export type Played = {
  /** The game after the inputs, as it is committed to the database. */
  game: Game;
  /** One for each new input that was applied. An input that repeats a stored one has none. */
  steps: Array<Step>;
  /** The refusal that kept the rest of the inputs out, or null if all were taken. */
  stopped: ErrorCode | null;
  /** Comes when `stopped` is `too_fast` or `not_started`: how long to wait before sending the rest. */
  retry_after_ms?: number;
};

/** One side of a duel, as anyone may see it. */
export type Player = {
  /** Who plays this side. */
  user: User;
  /** The name that they gave in this arena, or null. */
  nickname: string | null;
  /** The id of their game. */
  game: string;
  /** Whether they have said that they are ready. */
  ready: boolean;
  /** The inputs that the player's game has stored. Of two reports on a player, keep the higher. */
  seq: number;
  /** Slides that changed the player's board. */
  moves: number;
  /** The sum of the tiles made by merging. */
  score: number;
  /** The highest tile on the player's board. */
  best_tile: number;
  /** Whether no slide changes that board. A stuck player keeps their score while the other plays on. */
  stuck: boolean;
  /** Whether they have offered or accepted a rematch. */
  wants_rematch: boolean;
  /** Their wins in this series of rematches. It counts this duel once it is finished. */
  series_wins: number;
  /** What this duel did to their rating. Null until a rated duel is finished. */
  rating_change: number | null;
  /** How strongly the house plays this side. Null for anyone else. */
  house_level: HouseLevel | null;
  /** What this side repeats, if it is a ghost. Otherwise null. */
  ghost_of: GhostOf | null;
};

/** The answer to `ping`. */
export type PongFrame = {
  /** Which frame this is. */
  type: "pong";
  /** The server's clock when it wrote this. Compare it with yours to show a duel's clock rightly. */
  server_time: string;
  /** The `ref` of the frame that this answers, if it had one. */
  ref?: unknown;
};

/** An account's choices. */
export type Preferences = {
  /** Who may send you an invite by name. */
  challenges: Challenges;
};

/** The body of `POST /api/v1/me/adopt/preview`. */
export type PreviewAdoptionRequest = {
  /** The token that `POST /auth/guest` gave. */
  guest_token: string;
};

/** An error, in the shape of RFC 9457. */
export type Problem = {
  /** The HTTP status that goes with the code. */
  status: number;
  /** What went wrong. This is stable: act on it, never on the words. */
  code: ErrorCode;
  /** The code in words. */
  title: string;
  /** What went wrong this time, in words fit to show a person. */
  detail: string;
  /** With `invalid`: the messages for each field at fault. */
  errors?: Record<string, Array<string>>;
  /** With a refused input: the game as it is stored. */
  game?: Game;
  /** With `wrong_size`: the rules on offer. */
  rules?: Rules;
  /** With `rate_limited`, `too_fast`, `not_started` and `unavailable`: how long to wait. */
  retry_after_ms?: number;
  /** With `unavailable`: why. */
  cause?: Cause;
  /** With `banned`: when the ban ends, or null if it is for good. */
  until?: string | null;
  /** With `banned`: what the moderator says to the player. */
  message?: string;
  /** With `banned` at login: a token with which to read notices, appeal, export or delete the account. */
  token?: string;
  /** With `token`: whose it is. */
  user?: User;
  /** With `forbidden`: the scope that the token lacks, if that is why. */
  scope?: Scope;
  /** Only from `/readyz`. The state of `database`, of the `sweep` that ends duels, and of `redis` where the server uses one. A background task that has just died is `down`, by its name. */
  checks?: Record<string, "down" | "full" | "late" | "limited" | "ok" | "unknown">;
  /** Only under `/oauth`: OAuth's own code for it, such as `invalid_grant`. */
  error?: string;
  /** With `error`: the same as `detail`. */
  error_description?: string;
};

/** A player with their statistics. */
export type Profile = {
  /** The user's id, which never changes. */
  id: string;
  /** Unique, ignoring letter case. Null once the account is deleted. */
  username: string | null;
  /** Whether the account is not registered yet. */
  guest: boolean;
  /** Whether a program plays it. Bots have a queue and leaderboards of their own. */
  bot: boolean;
  /** Skill in rated duels. It starts at 1500. */
  rating: number;
  /** True until 5 rated duels count. Meanwhile the rating is on no board. */
  provisional: boolean;
  /** Whether the account was deleted. Its duels stay in its opponents' histories. */
  deleted: boolean;
  /** Whether the server plays it: the house, or a ghost. It is a `bot` too. */
  house: boolean;
  /** Whether a moderator has banned the account. It takes no challenges. */
  banned: boolean;
  /** Totals over the account's games and duels. */
  stats: Stats;
  /** Only for the account's owner, and not through a named token. Null if they gave none. */
  email?: string | null;
  /** Shown with `email`. False for a guest, and for one who signs in through a provider. */
  has_password?: boolean;
  /** True for a moderator, who is told just as of `email`. */
  moderator?: boolean;
};

/** Another player's game changed. Several moves may be merged into one frame, and the latest always comes. */
export type ProgressFrame = {
  /** Which frame this is. */
  type: "progress";
  /** The duel's id. */
  duel: string;
  /** That player's user id. */
  player: string;
  /** The inputs that the player's game has stored. Of two reports on a player, keep the higher. */
  seq: number;
  /** Slides that changed the player's board. */
  moves: number;
  /** The sum of the tiles made by merging. */
  score: number;
  /** The highest tile on the player's board. */
  best_tile: number;
  /** Whether no slide changes that board. A stuck player keeps their score while the other plays on. */
  stuck: boolean;
};

/** The length of every queue. */
export type Queues = {
  /** How many wait, by mode: bots if you are one, and otherwise people. */
  waiting: Record<string, number>;
};

/** At most `count` in `seconds`. */
export type Rate = {
  /** How many. */
  count: number;
  /** In how long. */
  seconds: number;
};

/** Past one of these, the refusal is `rate_limited`. An address is one of IPv4, or a /64 of IPv6. */
export type Rates = {
  /** New guests and registrations. */
  sign_ups_per_address: Rate;
  /** Checks of a password, a reset code or a provider's answer. */
  logins_per_address: Rate;
  /** Wrong join codes for a private server. */
  wrong_join_codes_per_address: Rate;
  /** Wrong passwords for one account from one address. */
  failed_logins_per_account_and_address: Rate;
  /** Wrong passwords for one account from anywhere. */
  failed_logins_per_account: Rate;
  /** Requests for a reset mail. */
  password_resets_per_address: Rate;
  /** Reset mails to one email address. */
  password_resets_per_email: Rate;
  /** Exports of an account's data. */
  exports_per_account: Rate;
  /** Requests to adopt a guest, previews included. */
  adoptions_per_account: Rate;
  /** Times that a player lets an app in. */
  grants_per_account: Rate;
  /** New solo games. */
  games_per_account: Rate;
  /** New invites. */
  invites_per_account: Rate;
  /** New duels against the house or a ghost. */
  house_duels_per_account: Rate;
  /** New arenas. */
  arenas_per_account: Rate;
  /** Codes that are no arena's. */
  wrong_arena_codes_per_address: Rate;
  /** Emoji sent. */
  reactions_per_account: Rate;
  /** Reports sent. */
  reports_per_account: Rate;
  /** Frames from one socket. One that keeps on past it is closed with 4429. */
  frames_per_socket: Rate;
  /** Requests with one token. */
  requests_per_token: Rate;
  /** Requests and new sockets from one address. */
  requests_per_address: Rate;
  /** Milliseconds of the server's time for one token, or for all at an address who have none. Past it, a socket is slowed instead. Moves in a duel are free, and each class of work is counted apart. */
  work_ms_per_caller: Rate;
  /** The same, for everyone at one address together. */
  work_ms_per_address: Rate;
};

/** A player's rating after one rated duel. */
export type RatingPoint = {
  /** With any duel that was voided or refunded left out of it. */
  rating: number;
  /** When the duel ended. */
  at: string;
  /** The duel's id. */
  duel: string;
};

/** One page of a list. */
export type RatingPointPage = {
  /** This page's rows. */
  results: Array<RatingPoint>;
  /** The next page's URL, or null if this is the last. */
  next: string | null;
};

/** Send an emoji to the opponent and spectators. Players only, until two minutes after the end. */
export type ReactFrame = {
  /** Which frame this is. */
  type: "react";
  /** The duel's id. */
  duel: string;
  /** One of the `reactions` in the server's config. */
  emoji: string;
  /** Any JSON value of your choice. The reply has the same `ref`. */
  ref?: unknown;
};

/** The body of `POST /api/v1/duels/{id}/reactions`. */
export type ReactRequest = {
  /** One of the `reactions` in `GET /config`. */
  emoji: string;
};

/** A player sent an emoji. Reactions are not stored, so one can be lost in a fault. */
export type ReactionFrame = {
  /** Which frame this is. */
  type: "reaction";
  /** The duel's id. */
  duel: string;
  /** The sender's user id. */
  player: string;
  /** What they sent. */
  emoji: string;
};

/** How well the server can serve. */
export type Readiness = {
  /** While `degraded`, duels go on, but news is slower or no new one is made. */
  status: "degraded" | "ok";
  /** The state of `database`, of the `sweep` that ends duels, and of `redis` where the server uses one. While the server is too busy to make new duels, `load` is there too, as `full`. */
  checks: Record<string, "down" | "full" | "late" | "limited" | "ok" | "unknown">;
};

/** The body of `POST /api/v1/auth/register`. */
export type RegisterRequest = {
  /** A private server is `forbidden` without it. Letter case, spaces and punctuation do not matter. */
  join_code?: string | null;
  /** A username is 2 to 30 characters from A-Z, a-z, 0-9, _ and -. */
  username: string;
  /** 8 to 1,024 characters: not common, all digits, or like the username or email. Spaces count, and Unicode is normalised (NFKC). */
  password: string;
  /** Only for password resets. */
  email?: string | null | string;
  /** True makes a bot, which only a moderator can undo. It meets only bots in the queue. */
  bot?: boolean;
};

/** The body of `POST /api/v1/auth/oidc/register`. */
export type RegisterThroughProviderRequest = {
  /** A username is 2 to 30 characters from A-Z, a-z, 0-9, _ and -. */
  username: string;
  /** What the page `/auth/oidc` ends with, for a person who has no account. */
  proof: string;
};

/** A whole game, which `duel2048 verify` checks with no server. */
export type Replay = {
  /** The version of the replay format: 1. */
  format: number;
  /** The game's id. */
  game: string;
  /** Who played it. */
  player: User;
  /** The id of its duel, or null for a solo game. */
  duel: string | null;
  /** The board's width and height. */
  size: number;
  /** What it was played by. */
  rules: Rules;
  /** How many tiles ahead its duel told each person. 0 for a solo game. */
  tiles_ahead: number;
  /** The seed in hex. Null for a solo game that has won and goes on, which has `spawns` instead. */
  seed: string | null;
  /** The SHA-256 of the seed's bytes, in hex. Public from the start, so the tiles cannot be changed later. */
  commitment: string;
  /** Every input, in order. */
  actions: Array<Action>;
  /** When each input was stored, in milliseconds since the duel's `starts_at` or a solo `created_at`. */
  times_ms: Array<number>;
  /** The score after the last action. */
  score: number;
  /** The tiles after the last action. */
  board: Board;
  /** Only while `seed` is null: the two opening tiles, then a tile or null for each input. */
  spawns?: Array<Spawn | null>;
};

/** The reply to each frame that is not refused. */
export type Replies = {
  auth: HelloFrame;
  input: GameFrame;
  subscribe: DuelFrame | ArenaFrame | OkFrame;
  unsubscribe: OkFrame;
  ping: PongFrame;
  react: OkFrame;
};

/** A report to the moderators. */
export type Report = {
  /** The report's id. */
  id: string;
  /** The id of the reported player. */
  user: string;
  /** The id of the game that it is about, or null. */
  game: string | null;
  /** What the reporter wrote. */
  reason: string;
  /** When it was first sent. */
  created_at: string;
};

/** The body of `POST /api/v1/auth/password-reset`. */
export type RequestPasswordResetRequest = {
  /** The account's address, in any letter case. */
  email: string;
};

/** The frames that a client sends, by type. */
export type Requests = {
  /** Say who you are */
  auth: AuthFrame;
  /** Play actions in a game, solo or duel */
  input: InputFrame;
  /** Watch a duel or an arena, or follow a feed */
  subscribe: SubscribeFrame;
  /** End the subscription that had these fields */
  unsubscribe: UnsubscribeFrame;
  /** Ask for the server's time */
  ping: PingFrame;
  /** Send an emoji to the opponent and spectators */
  react: ReactFrame;
};

/** What a game offered to a leaderboard, whether or not it is the player's best. */
export type Result = {
  /** The leaderboard's name. */
  board: string;
  /** Which size of a solo leaderboard. Null for any other. */
  size: number | null;
  /** Which mode of `duel-score`. Null for any other. */
  mode: string | null;
  /** A score, a number of moves or a rating, as the board says. */
  value: number;
  /** The game's id. */
  game: string;
  /** When it was earned. */
  achieved_at: string;
  /** The day for which it counts, with that day's week and month. */
  day: string;
  /** Whether it is kept off the leaderboards. */
  hidden: boolean;
};

/** Finished listed duels, and where to go on from. */
export type Results = {
  /** Oldest first. Each is as it stands now, and its `game` is null. */
  results: Array<Duel>;
  /** Send it as `after` to get what follows these. It never expires. */
  cursor: string;
  /** The cursor after each of `results`, for a reader who may stop among them. */
  cursors: Array<string>;
};

/** The body of `POST /api/v1/moderation/acts/{id}/reverse`. */
export type ReverseActRequest = {
  /** Why. It goes in the log, and no player sees it. */
  reason: string;
  /** For the notice of whoever is told. Without one, it says in general words what was done. */
  message?: string | null;
};

/** One round of a tournament. */
export type Round = {
  /** From 1. */
  round: number;
  /** In a knockout, the winners of each two in a row meet in the next round. */
  pairings: Array<Pairing>;
};

/** One page of a list. */
export type RoundPage = {
  /** This page's rows. */
  results: Array<Round>;
  /** The next page's URL, or null if this is the last. */
  next: string | null;
};

/** What a game is played by. They are fixed when it is made. */
export type Rules = {
  /** The board's width and height, from 3 to 8. */
  size: number;
  /** The tile that wins. */
  goal: number;
  /** How long the duel runs. Null in a solo game. */
  seconds: number | null;
};

/** What a named token, or an app's, may do. None reaches the email, password, export, deletion, tokens or grants. A later release may add values, so tolerate unknown ones. - `read`: Read the account's profile, games, duels and invites, and hear its events. Every scope but `watch` includes it. - `play`: Send inputs, reactions, reports and appeals, and use games, the queue, invites and duels. - `social`: Read and change follows, blocks and who may challenge the player. - `organise`: Create and manage arenas. - `moderate`: Read cases and the log, and act on them. Only for a moderator's own token, and it ends with their role. - `watch`: See what a public server shows with no token, and nothing of the account. For a projector on a private server. */
export type Scope = "read" | "play" | "social" | "organise" | "moderate" | "watch" | (string & {});

/** The body of `POST /api/v1/games/{id}/inputs`. */
export type SendInputsRequest = {
  /** The first action's number: the game's `seq`, plus those in flight, plus 1. */
  seq: number;
  /** A list of 1 to 256 of up, down, left, right, undo, continue. Applied in order, up to the first refusal. */
  actions: Array<Action>;
};

/** A signed-in player. */
export type Session = {
  /** Send it as `Authorization: Bearer <token>`. It lasts until revoked, or a week if from a provider. */
  token: string;
  /** Whose it is. */
  user: User;
};

/** This server, as its host names it. Show each field as text. */
export type Site = {
  /** The server's name. It is `duel2048` unless the host has given one. */
  name: string;
  /** How to reach the host: an email address, a link or a few words. */
  contact: string | null;
  /** The host's terms. Show the link wherever an account is made. */
  terms_url: string | null;
  /** The host's privacy notice. Show it beside the terms. */
  privacy_url: string | null;
};

/** Totals over the account's solo games of one size. */
export type SoloStats = {
  /** Solo games with a move that have ended or won. */
  games: number;
  /** Solo games that built their goal. A win counts at once. */
  wins: number;
  /** The highest solo score. */
  best_score: number;
  /** The highest solo tile. */
  best_tile: number;
};

/** A new tile. */
export type Spawn = {
  /** From 0 at the top. */
  row: number;
  /** From 0 at the left. */
  col: number;
  /** 2, or one time in ten 4. */
  value: number;
};

/** How one player stands in an arena. */
export type Standing = {
  /** From 1, with no ties: by `points`, `tiebreak`, `score` and who entered first. In a knockout, whoever has gone further comes first. */
  rank: number;
  /** The player. */
  user: User;
  /** The name that they gave in this arena, or null. */
  nickname: string | null;
  /** 2 for a win and 1 for a draw, doubled on a `streak`, but none for a draw after a draw. 1 for the first walkover against each opponent. In rounds, 2 for a win, a walkover or a bye, and 1 for each draw. */
  points: number;
  /** The sum of the scores of their duels. */
  score: number;
  /** Duels won. */
  wins: number;
  /** Duels drawn. */
  draws: number;
  /** Duels lost. */
  losses: number;
  /** Duels that were not `played`, although they did their part. */
  walkovers: number;
  /** Whether they won their last two duels, not counting walkovers. */
  streak: boolean;
  /** What they are doing now. Between two duels it is `away`, until they join again. */
  state: StandingState;
  /** When their last duel ended. Null if they had none, or are in its `aborted_by`. */
  last_duel_at: string | null;
  /** In rounds, from 1 for the highest rated at the start. Else, and until then, null. */
  seed: number | null;
  /** Rounds in which they had no opponent. */
  byes: number;
  /** What their format breaks ties by, as of the last round's end. Null with no rounds. */
  tiebreak: number | null;
  /** What comes next for them. Null with no rounds, and once it is over. */
  next: Next | null;
};

/** One page of a list. */
export type StandingPage = {
  /** This page's rows. */
  results: Array<Standing>;
  /** The next page's URL, or null if this is the last. */
  next: string | null;
};

/** What a player in an arena is doing. - `waiting`: They hold a ticket for it. - `playing`: They are in one of its duels. - `away`: Neither. They keep their points, and can come back. */
export type StandingState = "waiting" | "playing" | "away";

/** The body of `POST /api/v1/games`. */
export type StartGameRequest = {
  /** A game to end in the same step. */
  replace?: string | null;
  /** The board's width and height. The default is 4. */
  size?: number | null;
  /** Ask for today's daily game. */
  daily?: boolean | null;
};

/** Totals over the account's solo games of size 4, and over its duels. */
export type Stats = {
  /** Solo games with a move that have ended or won. */
  games: number;
  /** Solo games that built their goal. A win counts at once. */
  wins: number;
  /** The highest solo score. */
  best_score: number;
  /** The highest solo tile. */
  best_tile: number;
  /** Finished duels. */
  duels: number;
  /** Duels won. */
  duel_wins: number;
  /** Duels lost. */
  duel_losses: number;
  /** Duels drawn. */
  duel_draws: number;
  /** The solo totals for each size played, by size. */
  sizes: Record<string, SoloStats>;
  /** Days in a row, up to today or yesterday, with a move in the daily game. */
  daily_streak: number;
};

/** What one input did. */
export type Step = {
  /** The input's number. */
  seq: number;
  /** What was sent. */
  action: Action;
  /** Whether it changed the board. A blocked slide and a `continue` do not, but take their `seq`. */
  moved: boolean;
  /** The points that its merges scored. */
  gained: number;
  /** The tile that appeared after the slide, or null if none did. */
  spawn: Spawn | null;
};

/** Watch a duel or an arena, or follow a feed. A duel is answered with `duel`, and its `duel`, `progress` and `reaction` frames follow; your own need no subscription. An arena is answered with `arena`, and more of those follow. A feed is answered with `ok`, and `feed` or `case` frames follow. */
export type SubscribeFrame = {
  /** Which frame this is. */
  type: "subscribe";
  /** A duel's id. Give one of this, `arena` and `feed`. */
  duel?: string | null;
  /** An arena's id. */
  arena?: string | null;
  /** `duels`: listed duels, as they start and finish. `cases`: new cases, for the `moderate` scope. */
  feed?: "cases" | "duels";
  /** With the feed `duels`: a username, or an id, which outlasts it, for that player's duels only. */
  user?: string | null;
  /** Any JSON value of your choice. The reply has the same `ref`. */
  ref?: unknown;
};

/** A player whom you follow or have blocked. */
export type Tie = {
  /** The player. */
  user: User;
  /** When you did so. */
  since: string;
};

/** One page of a list. */
export type TiePage = {
  /** This page's rows. */
  results: Array<Tie>;
  /** The next page's URL, or null if this is the last. */
  next: string | null;
};

/** A tile to come. Use it only to draw a move that the player has made: showing it sooner is cheating. */
export type TileAhead = {
  /** 2, or one time in ten 4. */
  value: number;
  /** Every cell, numbered row by row from 0. The tile goes to the first that is empty after the slide. */
  cells: Array<number>;
};

/** A token, without its secret. */
export type Token = {
  /** The token's id, by which it is revoked. */
  id: string;
  /** The name that its owner gave it, or an app's `client_id`. In an export, a login's is empty. */
  name: string;
  /** What it was given. Each but `watch` includes `read`. */
  scopes: Array<Scope>;
  /** The origin of an app's `redirect_uri`, or its private scheme. Null for a named token. */
  origin: string | null;
  /** When it was made. */
  created_at: string;
  /** When it was last used, up to an hour behind. */
  last_used_at: string;
};

/** One page of a list. */
export type TokenPage = {
  /** This page's rows. */
  results: Array<Token>;
  /** The next page's URL, or null if this is the last. */
  next: string | null;
};

/** End the subscription that had these fields. A player goes on hearing of their own duel. */
export type UnsubscribeFrame = {
  /** Which frame this is. */
  type: "unsubscribe";
  /** A duel's id. Give one of this, `arena` and `feed`. */
  duel?: string | null;
  /** An arena's id. */
  arena?: string | null;
  /** `duels`: listed duels, as they start and finish. `cases`: new cases, for the `moderate` scope. */
  feed?: "cases" | "duels";
  /** With the feed `duels`: a username, or an id, which outlasts it, for that player's duels only. */
  user?: string | null;
  /** Any JSON value of your choice. The reply has the same `ref`. */
  ref?: unknown;
};

/** A player. */
export type User = {
  /** The user's id, which never changes. */
  id: string;
  /** Unique, ignoring letter case. Null once the account is deleted. */
  username: string | null;
  /** Whether the account is not registered yet. */
  guest: boolean;
  /** Whether a program plays it. Bots have a queue and leaderboards of their own. */
  bot: boolean;
  /** Skill in rated duels. It starts at 1500. */
  rating: number;
  /** True until 5 rated duels count. Meanwhile the rating is on no board. */
  provisional: boolean;
  /** Whether the account was deleted. Its duels stay in its opponents' histories. */
  deleted: boolean;
  /** Whether the server plays it: the house, or a ghost. It is a `bot` too. */
  house: boolean;
  /** Whether a moderator has banned the account. It takes no challenges. */
  banned: boolean;
};

/** A duel that the account voided, as an arena's host. */
export type Void = {
  /** The duel's id. */
  duel: string;
  /** What it wrote for the moderators. */
  reason: string;
  /** When it was done. */
  at: string;
};

/** The body of `POST /api/v1/arenas/{id}/duels/{duel}/void`. */
export type VoidArenaDuelRequest = {
  /** Why, for the moderators. */
  reason?: string;
};

/** A ticket in the queue. No opponent yet. */
export type Waiting = {
  /** Which of the replies this is. */
  status: "waiting";
  /** When the ticket lapses, unless you join again to renew it. */
  expires_at: string;
  /** Whose queue it is in. In an arena, the arena's `mode`. */
  mode: string | null;
  /** The id of the arena that it is for, or null. */
  arena: string | null;
  /** How many more wait in that queue. */
  others: number;
};
