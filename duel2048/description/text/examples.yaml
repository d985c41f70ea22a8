# The examples: one story of two players. Tests hold each to its schema, and the boards to the engine.
# `&name` names a value, `*name` repeats it, and `<<: *name` starts from its fields.

story:
  - &secret 5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
  - &password four corners and a snake
  - &email ada@example.com
  - &noon "2030-01-02T12:00:00.000Z"
  - &actions [left, down]
  - &ada
    id: &ada_id 0b9d6c1e-3f5a-4c72-8e14-a7d2f9b03c58
    username: ada
    guest: false
    bot: false
    rating: 1500
    provisional: true
    deleted: false
    house: false
    banned: false
  - &bob
    <<: *ada
    id: &bob_id 6e2a9f47-81cd-4b30-95f6-1c8e7d4a2b09
    username: bob
  - &stats
    games: 12
    wins: 1
    best_score: 20348
    best_tile: 2048
    duels: 3
    duel_wins: 2
    duel_losses: 1
    duel_draws: 0
    daily_streak: 2
    sizes: { "4": { games: 12, wins: 1, best_score: 20348, best_tile: 2048 } }
  - &solo { size: 4, goal: 2048, seconds: null }
  - &classic { size: 4, goal: 2048, seconds: 180 }

  - &game
    id: &game_id a3c58e90-27b4-4d1f-9a63-5f0e8b7c1d42
    player: *ada_id
    duel: null
    status: active
    result: null
    won: false
    board: [[0, 0, 2, 0], [0, 0, 0, 2], [0, 0, 0, 0], [0, 0, 0, 0]]
    score: 0
    best_tile: 2
    moves: 0
    seq: 0
    undos_left: 0
    legal: [up, down, left, right]
    elapsed_ms: 0
    created_at: *noon
    last_input_at: null
    finished_at: null
    commitment: &commitment 8f89ac2910db859c8bcd7db00531af935d86dc4cf82def47e652b0be1439dd6c
    seed: null
    rules: *solo
    daily: null
    day_ends_at: null
    ahead: []
  - &moved
    <<: *game
    board: &last_board [[0, 0, 0, 0], [0, 4, 0, 0], [0, 0, 0, 0], [4, 0, 2, 0]]
    score: 4
    best_tile: 4
    moves: 2
    seq: 2
    undos_left: 2
    last_input_at: "2030-01-02T12:00:05.250Z"
  - &over
    status: finished
    finished_at: &end "2030-01-02T12:00:09.000Z"
    seed: &seed 8f3c1b7a52e94d06a1c8f27d3e605b94c7d2a8e1f04b6935d8a7c3e2b1f09d46
  - &ended
    <<: [*over, *moved]
    result: abandoned
    legal: []
    undos_left: 0
  - &record
    format: 1
    tiles_ahead: 0
    size: 4
    rules: *solo
    actions: *actions
    times_ms: [5250, 5250]
  - &earned
    value: 20348
    game: *game_id
    achieved_at: "2030-01-02T12:41:07.310Z"

  - &adas_side
    user: *ada
    nickname: null
    game: *game_id
    ready: false
    seq: 0
    moves: 0
    score: 0
    best_tile: 2
    stuck: false
    wants_rematch: false
    series_wins: 0
    rating_change: null
    house_level: null
    ghost_of: null
  - &bobs_side
    <<: *adas_side
    user: *bob
    game: &bobs_game 2c8b4a15-d9e7-4086-a2f3-7b1d5c60e98a
  - &duel
    id: &duel_id f7e01d63-b8a2-4975-8c4d-30b6e9a5f217
    kind: quick
    arena: null
    mode: classic
    rules: *classic
    rated: true
    voided: false
    interrupted: false
    status: waiting
    version: 1
    ready_by: "2030-01-02T12:00:20.000Z"
    starts_at: null
    ends_at: null
    server_time: *noon
    finished_at: null
    rematch_until: null
    rematch_declined_by: null
    players: [*adas_side, *bobs_side]
    winner: null
    reason: null
    played: null
    aborted_by: []
    commitment: *commitment
    seed: null
    previous: null
    next: null
    game: &duel_game { <<: *game, duel: *duel_id, rules: *classic }
  - &active
    <<: *duel
    status: active
    version: 3
    server_time: "2030-01-02T12:00:01.000Z"
    starts_at: "2030-01-02T12:00:04.000Z"
    ends_at: "2030-01-02T12:03:04.000Z"
    players:
      - { <<: *adas_side, ready: true }
      - { <<: *bobs_side, ready: true }
  - &resigned
    <<: [*over, *active]
    version: 4
    server_time: *end
    rematch_until: "2030-01-02T12:02:09.000Z"
    winner: *bob_id
    reason: resigned
    played: false
    rated: false
    players:
      - &loser { <<: *adas_side, ready: true }
      - &winner { <<: *bobs_side, ready: true, series_wins: 1 }
    game: { <<: [*over, *duel_game], legal: [] }
  - &standing
    rank: 1
    user: *ada
    nickname: null
    points: 8
    score: 9120
    wins: 3
    draws: 0
    losses: 0
    walkovers: 0
    streak: true
    state: waiting
    last_duel_at: "2030-01-02T12:09:58.000Z"
    seed: null
    byes: 0
    tiebreak: null
    next: null
  - &arena
    id: &arena_id 5c1f8e32-9b64-4a07-8d3e-e2a76b09f451
    url: https://duel.example.com/a/5c1f8e32-9b64-4a07-8d3e-e2a76b09f451
    code: k7m2xq9d
    short_url: https://duel.example.com/j/k7m2xq9d
    name: Friday club
    host: *ada
    format: arena
    round: 0
    rounds: null
    entry: open
    host_starts: false
    mode: classic
    rules: *classic
    listed: false
    bots: false
    status: running
    version: 57
    starts_at: *noon
    ends_at: "2030-01-02T12:45:00.000Z"
    server_time: "2030-01-02T12:10:00.000Z"
    players: 12
    me: *standing
  - &complaint
    user: *bob_id
    game: *bobs_game
    reason: Twenty moves a second, with no pause.

# A reply, by the name of its schema.
schemas:
  Session: { token: *secret, user: *ada }
  Profile: { <<: *ada, stats: *stats, email: *email, has_password: true }
  Adoption: { games: 12, unranked_games: 1, arenas: 1, invites: 1, following: 2, blocks: 0, duels: 3, apps: 0 }
  Token: &token
    id: d41f7b28-6a09-4e53-b7c1-92e5a3f8c064
    name: laptop bot
    scopes: [play]
    origin: null
    created_at: *noon
    last_used_at: *noon
  Grant: { redirect: "https://stats.example/back?code=Zk3v9QmR1xT7bW5nYc2LhJ8sDfA0gEuP4iO6yKtNqMw&state=af0ifjsl&iss=https%3A%2F%2Fduel.example" }
  AccessToken: { access_token: *secret, token_type: Bearer, scope: play }
  AuthorizationServer:
    issuer: https://duel.example
    authorization_endpoint: https://duel.example/oauth/authorize
    token_endpoint: https://duel.example/api/v1/oauth/token
    revocation_endpoint: https://duel.example/api/v1/oauth/revoke
    service_documentation: https://duel.example/api/v1/docs
    scopes_supported: [read, play, social, organise]
    response_types_supported: [code]
    response_modes_supported: [query]
    grant_types_supported: [authorization_code]
    code_challenge_methods_supported: [S256]
    token_endpoint_auth_methods_supported: [none]
    revocation_endpoint_auth_methods_supported: [none]
    authorization_response_iss_parameter_supported: true
  NewToken: { <<: *token, token: *secret }
  Game: *game
  Played: &played
    game: *moved
    steps:
      - { seq: 1, action: left, moved: true, gained: 0, spawn: { row: 3, col: 2, value: 2 } }
      - { seq: 2, action: down, moved: true, gained: 4, spawn: { row: 1, col: 1, value: 4 } }
    stopped: null
  Replay:
    <<: *record
    game: *game_id
    player: *ada
    duel: null
    seed: *seed
    commitment: *commitment
    score: 4
    board: *last_board
  Judged: &judged { seq: 211, action: up, best: left, loss: 18400, judgement: blunder }
  Analysis: &analysis
    game: *game_id
    model: ntuple-4x4-1
    moves: 240
    judged: 240
    accuracy: 87.5
    luck: 0.4
    inaccuracies: 0
    mistakes: 0
    blunders: 1
    worst: [*judged]
  AnalysisPending: { game: *game_id, retry_after_ms: 400 }
  GameAccuracy: { game: *game_id, duel: null, size: 4, at: *noon, accuracy: 87.5, pending: false }
  RatingPoint: { rating: 1658, at: *noon, duel: *duel_id }
  Waiting: { status: waiting, expires_at: "2030-01-02T12:00:15.000Z", mode: classic, arena: null, others: 0 }
  Queues: { waiting: { classic: 1, blitz: 0, mini: 2, big: 0 } }
  Matched: { status: matched, duel: *duel }
  Duel: *duel
  Results:
    results: [{ <<: *resigned, game: null }]
    cursor: &cursor 6ba5f8e3c9440.f7e01d63b8a249758c4d30b6e9a5f217
    cursors: [*cursor]
  Invite: &invite
    code: k7m2xq9dwp4n
    url: https://duel.example.com/i/k7m2xq9dwp4n
    host: *ada
    to: *bob
    mode: classic
    rules: *classic
    status: open
    expires_at: "2030-01-03T12:00:00.000Z"
    missed_at: null
    duel: null
  Following: { user: *bob, mutual: true, online: true, duel: null }
  Follower: { user: *bob, mutual: true }
  Tie: &tie { user: *bob, since: *noon }
  Acquaintance: { user: *bob, following: true, follows_you: true, blocked: false, record: { wins: 2, draws: 0, losses: 1 } }
  Preferences: &preferences { challenges: following }
  Arena: *arena
  Standing: *standing
  Round:
    round: 1
    pairings:
      - { players: [*ada, *bob], nicknames: [null, Bob], seeds: [1, 2], duel: *duel_id, outcome: win, winner: *bob_id, points: [0, 2] }
  ArenaReplays: { arena: *arena, duels: [], replays: [] }
  LeaderboardRow: { <<: *earned, rank: 1, user: *ada, undos: 0 }
  Report: &report
    <<: *complaint
    id: 91b3e6d0-4c7f-4a28-b5e9-8d02f1a7c635
    created_at: "2030-01-02T12:05:00.000Z"
  Notice: &notice
    id: &notice_id 5c0f8a72-9e31-4b6d-a4c8-2d7b1e9f6a03
    kind: hide
    message: A program played this game.
    game: *game_id
    created_at: "2030-01-02T12:50:00.000Z"
    appealable: true
  Appeal: &appeal
    id: e47a1d35-6b08-4f92-8c5e-0a3f9d2b7c16
    notice: *notice_id
    text: &plea I played it by hand, on a slow connection.
    created_at: "2030-01-02T12:55:00.000Z"
  Case: &case
    id: 2f6b9c14-d750-4e83-b1a9-7c4e0d8f35a2
    kind: pace
    status: open
    player: *ada
    former_name: null
    game: *game_id
    earlier_game: null
    reason: Moves 1 to 900 arrived within 12.0 seconds.
    holding: false
    created_at: "2030-01-02T12:40:00.000Z"
    act: null
  Act: &act
    id: 41
    act: hide
    target: *game_id
    summary: Hid a game
    player: *ada
    former_name: null
    author: *bob
    reason: Far too fast for a hand.
    message: A program played this game.
    created_at: "2030-01-02T12:50:00.000Z"
    reverses: null
    reversed_by: null
  Export:
    exported_at: "2030-01-02T12:59:00.000Z"
    identity: null
    user:
      <<: *ada
      email: *email
      has_password: true
      created_at: *noon
      staff: false
      rating_mu: 25.0
      rating_sigma: 8.33
      rated_duels: 0
    stats: *stats
    tokens: [*token]
    addresses: [{ day: "2030-01-02" }]
    games: [{ <<: [*record, *ended] }]
    analyses: [*analysis]
    duels: []
    invites: [*invite]
    preferences: *preferences
    following: [*tie]
    blocks: []
    arenas: [{ arena: *arena, entered_at: *noon, nickname: null, removed: false, rounds: [] }]
    results: [{ <<: *earned, board: score, size: 4, mode: null, day: "2030-01-02", hidden: false }]
    reports: [*report]
    notices: [{ <<: *notice, appealable: false }]
    appeals: [*appeal]
    voids: []
    moderation: [{ kind: rename, target: *ada_id, at: "2030-01-02T12:50:00.000Z" }]
  Config:
    duel_seconds: 180
    countdown_seconds: 3
    ticket_seconds: 15
    rematch_seconds: 120
    pace: 20
    tiles_ahead: 3
    time_zone: UTC
    house_levels: [beginner, casual, strong, expert, master]
    sizes:
      "3": { size: 3, goal: 256, seconds: null }
      "4": { size: 4, goal: 2048, seconds: null }
    # These four are filled in from the code.
    modes:
    undo_limit:
    reactions:
    limits:
    rate_limits: true
    password_reset: true
    site:
      name: Friday club
      contact: club@example.com
      terms_url: https://example.com/terms
      privacy_url: https://example.com/privacy
    private: false
    join_code: false
    oidc: false
    server_time: *noon
    server_version: 1.0.0
  Health: { status: ok }
  Readiness: { status: ok, checks: { database: ok, redis: ok, sweep: ok } }

# A reply, by its operation, where its schema's example would mislead.
replies:
  create_guest:
    token: *secret
    user: { <<: *ada, username: guest-m4tq7kzp, guest: true }
  invalid_grant:
    detail: &expired The code has expired.
    errors: { request: [*expired] }
    error: invalid_grant
    error_description: *expired
  get_user: { <<: *ada, stats: *stats }
  end_game: *ended
  accept_invite: { <<: *duel, kind: invite, rated: false, ready_by: "2030-01-02T12:10:00.000Z" }
  create_duel:
    <<: *duel
    kind: house
    rated: false
    players:
      - *adas_side
      - <<: *bobs_side
        user: { <<: *ada, id: 4d7e2b90-5a1c-4f68-b3d2-9c0e6f81a7b5, username: house-casual, bot: true, house: true }
        ready: true
        house_level: casual
  create_arena: { <<: *arena, version: 1, server_time: *noon, players: 0, me: null }
  end_arena: { <<: *arena, status: finished, ends_at: "2030-01-02T12:10:00.000Z", me: { <<: *standing, state: away } }
  download_standings: "rank,username,nickname,points,score,wins,draws,losses,walkovers,name\r\n1,ada,,8,9120,3,0,0,0,ada\r\n"
  start_arena:
    <<: *arena
    format: knockout
    round: 1
    rounds: 4
    entry: closed
    ends_at: "2030-01-09T12:00:00.000Z"
    me:
      <<: *standing
      points: 0
      score: 0
      wins: 0
      streak: false
      seed: 1
      tiebreak: 1
      next: { step: meet, opponent: *bob, nickname: null, deadline: "2030-01-02T12:01:00.000Z" }
  void_arena_duel: { <<: *resigned, kind: arena, arena: *arena_id, rated: false, voided: true, rematch_until: null }
  download_arena_duels: "duel,round,created_at,finished_at,first,second,first_score,second_score,first_moves,second_moves,winner,status,reason,played,interrupted,voided\r\n"
  get_ready: *active
  resign: *resigned
  offer_rematch:
    <<: *resigned
    version: 5
    players: [{ <<: *loser, wants_rematch: true }, *winner]
  refuse_rematch: { <<: *resigned, version: 6, rematch_until: null, rematch_declined_by: *ada_id }
  reverse_act: { <<: *act, id: 42, act: restore, summary: Restored a game, reason: &lag It was lag., message: null, reverses: 41 }
  get_openapi: { openapi: 3.1.0, info: { title: duel2048 REST API, version: "1" }, paths: {} }
  get_asyncapi: { asyncapi: 3.0.0, info: { title: duel2048 WebSocket API, version: "1" } }

# A body, by its operation.
requests:
  register: { username: ada, password: *password, email: *email }
  create_guest: {}
  register_through_provider: { username: ada, proof: the-proof-from-the-page }
  log_in: { username: ada, password: *password }
  request_password_reset: { email: *email }
  check_password_reset: { code: the-code-from-the-mail }
  confirm_password_reset: { code: the-code-from-the-mail, new_password: *password }
  change_email: { email: *email, password: *password }
  delete_account: { password: *password }
  change_password: { old_password: *password, new_password: never slide up again }
  adopt_guest: { guest_token: the-token-of-the-guest }
  preview_adoption: { guest_token: the-token-of-the-guest }
  preview_adoption: { guest_token: the-token-of-the-guest }
  create_grant:
    response_type: code
    client_id: Duel Stats
    redirect_uri: https://stats.example/back
    scope: play
    state: af0ifjsl
    code_challenge: E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM
    code_challenge_method: S256
  exchange_code:
    grant_type: authorization_code
    code: Zk3v9QmR1xT7bW5nYc2LhJ8sDfA0gEuP4iO6yKtNqMw
    code_verifier: dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk
    redirect_uri: https://stats.example/back
    client_id: Duel Stats
  give_back_token: { token: the-token-of-the-app }
  create_token: { name: laptop bot, scopes: [play] }
  change_preferences: *preferences
  start_game: { size: 4 }
  join_queue: { mode: classic }
  accept_invite: { size: 4 }
  send_inputs: { seq: 1, actions: *actions }
  create_invite: { to: bob, mode: classic }
  create_duel: { house: casual, mode: classic }
  create_arena: { name: Friday club, minutes: 45, mode: classic }
  change_arena: { minutes: 60, entry: closed }
  void_arena_duel: { reason: A laptop lost its power. }
  react: { emoji: 👍 }
  create_report: *complaint
  appeal_notice: { text: *plea }
  create_act: { act: hide, target: *game_id, reason: Far too fast for a hand., message: A program played this game. }
  reverse_act: { reason: *lag }

# A frame, by its `type`. That of `error` is made by the code.
frames:
  auth: { token: *secret }
  input: { game: *game_id, seq: 1, actions: *actions, ref: 1 }
  react: { duel: *duel_id, emoji: 👍, ref: 2 }
  subscribe: { duel: *duel_id, ref: 3 }
  unsubscribe: { duel: *duel_id, ref: 4 }
  ping: { ref: 5 }
  hello: { user: *ada, server_time: *noon, duel: null, last_duel: null }
  game: { <<: *played, ref: 1 }
  ok: { ref: 2 }
  pong: { server_time: "2030-01-02T12:00:05.300Z", ref: 5 }
  duel: { duel: *active }
  feed: { duel: { <<: *active, game: null } }
  progress: { duel: *duel_id, player: *bob_id, seq: 41, moves: 40, score: 268, best_tile: 32, stuck: false }
  game_changed: { game: *moved }
  reaction: { duel: *duel_id, player: *bob_id, emoji: 👍 }
  invite: { invite: *invite }
  notice: { notice: *notice }
  case: { case: *case }
  arena: { arena: *arena, top: [*standing] }
