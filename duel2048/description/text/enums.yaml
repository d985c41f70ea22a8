# The sets of values that have a name, and what each value means. A `Literal` with just these values takes the name.
# A later release may add values to one that is `open`.

Direction:
  about: A slide.
  meanings: &slides
    up: Slide every tile up.
    down: Slide every tile down.
    left: Slide every tile left.
    right: Slide every tile right.

Action:
  about: All that a client can send to a game.
  meanings:
    <<: *slides
    undo: Solo only. Take back the last move still standing; playing it again brings the same tile.
    continue: Solo only. Go on from the pause at its win.

Scope:
  about: What a named token, or an app's, may do. None reaches the email, password, export, deletion, tokens or grants.
  open: true
  meanings:
    read: Read the account's profile, games, duels and invites, and hear its events. Every scope but `watch` includes it.
    play: Send inputs, reactions, reports and appeals, and use games, the queue, invites and duels.
    social: Read and change follows, blocks and who may challenge the player.
    organise: Create and manage arenas.
    moderate: Read cases and the log, and act on them. Only for a moderator's own token, and it ends with their role.
    watch: See what a public server shows with no token, and nothing of the account. For a projector on a private server.

CaseKind:
  about: Where a case came from.
  open: true
  meanings:
    report: A player reported another.
    appeal: A player appealed against a notice.
    pace: Moves came too fast for a hand.
    regularity: Moves came too evenly for a hand.
    trading: Two accounts gave each other wins.
    engine: The moves agree with a program's.
    luck: The tiles were kinder than chance allows.
    copied: A daily game repeats an earlier one.
    farming: Wins came from accounts that were there to lose.

CaseStatus:
  about: Where a case stands.
  meanings:
    open: It waits for a moderator.
    closed: A moderator has dealt with it.

NoticeKind:
  about: What a notice tells of.
  open: true
  meanings:
    hide: A game is hidden from the leaderboards.
    restore: A hidden game counts again.
    ban: The account is banned.
    unban: Its ban is lifted.
    warn: A warning.
    withdraw: A warning is withdrawn.
    rename: The account has a new name.
    mark_bot: It is marked as a bot.
    mark_human: It is marked as a person.
    void: One of its duels is void.
    reinstate: A void duel counts again.
    refund: Rating that it lost to a cheat is given back.
    reclaim: A refund is taken back.
    hold: It is off the people's leaderboards until a moderator has looked.
    release: That hold has ended.
    rename_arena: An arena that it hosts has a new name.
    rename_nickname: Its nickname in an arena is changed.
    unlist: An arena that it hosts has left the public list.
    relist: It is listed again.
    cancel: It is cancelled.
    uncancel: It is brought back.
    report: How one of the account's reports ended.
    appeal: The answer to one of its appeals.

Challenges:
  about: Who may send a player an invite by name.
  meanings:
    anyone: Any player, unless there is a block between them. The default.
    following: Only the players whom they follow.
    nobody: No one.

GameStatus:
  about: Where a game stands.
  meanings:
    active: Open. A duel's game is active from its creation, but takes inputs only from `starts_at`.
    paused: A solo game has just built its goal for the first time, and waits for `continue`.
    finished: Over for good.

GameResult:
  about: How a solo game ended.
  open: true
  meanings:
    won: It held the goal at some time.
    lost: The board got stuck.
    abandoned: The player ended it, or for a daily game the day did.

DuelKind:
  about: How the players met. A rematch keeps its kind.
  open: true
  meanings:
    quick: In the queue.
    invite: By an invite. Such a duel is unlisted and unrated.
    house: Against the house. Such a duel is unlisted and unrated, and enters no leaderboard and no statistics.
    ghost: Against the ghost of an earlier game. It counts for as little as one against the house.
    arena: In an arena. Such a duel is unrated and has no rematch. It is listed if its arena is.

ArenaStatus:
  about: Where an arena stands.
  meanings:
    scheduled: Players can enter and wait for `starts_at`.
    running: It pairs until `ends_at`, and then waits for the duels under way.
    finished: Its last duel has ended.
    cancelled: Its host called it off before the start, a moderator did, or a tournament had fewer than two players at its start.

ArenaFormat:
  about: How an arena pairs its players. All but `arena` are played in rounds.
  open: true
  meanings:
    arena: Whoever waits is paired, again and again, until `ends_at`.
    round_robin: Everyone meets everyone once. Up to 32 players. Ties go by the points won against the others who are tied.
    swiss: Equals in points meet, and no two twice. Up to 1,000 players, who may enter late. Ties go by the sum of opponents' points.
    knockout: A bracket seeded by rating, with byes for the top seeds. Up to 1,024 players. Ties go by the round reached.

ArenaEntry:
  about: Whether an arena takes new players.
  meanings:
    open: It does.
    closed: Its host has closed entry, it is too late to enter, or it is over.

NextStep:
  about: What comes next for a player in a tournament.
  meanings:
    meet: They have an opponent in this round, and it is not yet decided.
    bye: They have no opponent in this round.
    wait: They wait for the start, or for the round to end.
    out: They have been knocked out.

PairingOutcome:
  about: How a pairing was decided.
  open: true
  meanings:
    win: One won their duel.
    draw: They drew.
    walkover: One did not come, left, or is no longer in the arena.
    bye: There was no opponent.
    seed: In a knockout, the higher seed went on after three draws, or because neither came.
    absent: Neither came, so neither has points.
    void: Their duel was voided, so neither has points.

StandingState:
  about: What a player in an arena is doing.
  meanings:
    waiting: They hold a ticket for it.
    playing: They are in one of its duels.
    away: Neither. They keep their points, and can come back.

HouseLevel:
  about: How strongly the house plays.
  meanings:
    beginner: At random, about 1.5 moves a second.
    casual: The slide that looks best now, about 2.5 moves a second.
    strong: Thinks one new tile ahead when its board is nearly full, at about 4 moves a second.
    expert: Thinks up to two new tiles ahead when its board is nearly full, at about 6 moves a second.
    master: Plays by the evaluator that judges games, at about 7 moves a second. Above size 4, it thinks as `expert` does.

Judgement:
  about: How much a move lost. Each model has its own bounds.
  meanings:
    inaccuracy: Enough to notice.
    mistake: Much.
    blunder: A large part of what the game had left to give.

DuelStatus:
  about: Where a duel stands.
  meanings:
    waiting: Both players must get ready by `ready_by`.
    active: Counting down to `starts_at`, then running until `ends_at`.
    finished: It started, and is over.
    aborted: It never started.

DuelReason:
  about: Why a duel ended.
  open: true
  meanings:
    tile: The winner built the goal.
    time: The clock ran out. The higher score wins.
    stuck: Both boards are stuck. The higher score wins.
    resigned: The loser resigned.
    left: A player resigned while it was waiting, so it is aborted.
    no_show: A player was not ready by `ready_by`, so it is aborted.

InviteStatus:
  about: Where an invite stands.
  meanings:
    open: It can be accepted.
    accepted: It has made a duel.
    cancelled: Its host withdrew it, or the server closed it, as after a block or a deletion.
    declined: The player it names turned it down.
    expired: Nobody accepted it in time.

Cause:
  about: Why the server is `unavailable`.
  meanings:
    database: It cannot reach its database, or cannot write to it.
    busy: It is full, or is stopping with the request still in hand.

ErrorCode:
  about: Why a request or a frame was refused.
  open: true
  meanings:
    invalid: The request is malformed. `errors` says what is wrong with each field.
    unauthenticated: The token is missing, unknown or revoked.
    bad_credentials: The username or password is wrong. The token, if one was sent, is still good.
    forbidden: This account, or this kind of token, may not do that.
    banned: A moderator has banned the account. `until` says for how long, and `message` why.
    not_accepting: The player named takes no invite from you, or the host of this one does not play you.
    not_found: No such route, or nothing has that id, code or name.
    method_not_allowed: The route exists, but not with this method.
    too_large: The body is over `limits.body_bytes`.
    unsupported_media_type: The body is not declared as JSON.
    seq_conflict: Another device moved. Drop what you have not sent, and adopt the error's `game`.
    seq_gap: An earlier input is missing. Await the replies in flight, then send again from `game.seq + 1`.
    not_started: The duel is waiting or counting down. Send again after `retry_after_ms`.
    game_over: The game has ended, or its duel has.
    paused: The solo game is paused at its win. Send `continue`.
    not_allowed_in_duel: A duel's game takes no `undo` or `continue`, and ends only with its duel.
    not_allowed_in_daily: The daily game takes no `undo`.
    nothing_to_undo: "`undos_left` is 0."
    not_paused: "`continue` was sent to a game that is not paused."
    username_taken: Another account has that username in some letter case, or one that reads like it.
    player_busy: You are in an unfinished duel. Finish it or resign first.
    host_busy: The invite's host is in another duel. The invite stays open, so try later.
    wrong_size: The invite or the ghost is not for the `size` that you sent. `rules` has its own, and an invite stays open.
    own_invite: You cannot duel yourself.
    invite_closed: The invite was accepted, cancelled or declined, or has expired.
    not_finished: The game or duel has to be over first.
    duel_closed: The time for a rematch or a reaction has passed, the rematch was declined, or a player is deleted or banned.
    arena_closed: The arena is over or cancelled, the player is knocked out, or it takes no new players.
    limit_reached: One of the `limits` in the server's config is used up. `detail` says which.
    rate_limited: One of `limits.rates` is used up, or a wait after a declined invite or aborted duels is not over. Send again after `retry_after_ms`.
    too_fast: The input is ahead of the duel's pace. Send it again after `retry_after_ms`.
    server_error: A fault in the server, which it has logged.
    unavailable: The database cannot be reached or the server is full, as `cause` says, so the outcome is unknown. Sending the same inputs again is safe.
