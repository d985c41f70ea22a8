"""Accounts, their results, and what an export holds."""

_USER = {
    "id": "The user's id, which never changes.",
    "username": "Unique, ignoring letter case. Null once the account is deleted.",
    "guest": "Whether the account is not registered yet.",
    "bot": "Whether a program plays it. Bots have a queue and leaderboards of their own.",
    "rating": "Skill in rated duels. It starts at 1500.",
    "provisional": "True for the first 5 rated duels, while the rating is on no leaderboard.",
    "deleted": "Whether the account was deleted. Its duels stay in its opponents' histories.",
}
_TOKEN = {
    "id": "The token's id, by which it is revoked.",
    "name": "The name that its owner gave it. In an export, a token from signing in has an empty one.",
    "created_at": "When it was made.",
    "last_used_at": "When it was last used, up to an hour behind.",
}
_STATS = "Totals over the account's games and duels."
_VALUE = "A score, a number of moves or a rating, as the board says."

WORDS = {
    "User": ("A player.", _USER),
    "Profile": (
        "A player with their statistics.",
        _USER
        | {
            "stats": _STATS,
            "email": "Only for the account's owner, and not through a named token. Null if they gave none.",
        },
    ),
    "Stats": (
        _STATS,
        {
            "games": "Solo games that have ended or won.",
            "wins": "Solo games that built 2048. A win counts at once.",
            "best_score": "The highest solo score.",
            "best_tile": "The highest solo tile.",
            "duels": "Finished duels.",
            "duel_wins": "Duels won.",
            "duel_losses": "Duels lost.",
            "duel_draws": "Duels drawn.",
        },
    ),
    "Session": (
        "A signed-in player.",
        {"token": "Send it as `Authorization: Bearer <token>`. It lasts until revoked.", "user": "Whose it is."},
    ),
    "Token": ("A token, without its secret.", _TOKEN),
    "NewToken": ("A named token that was just made.", _TOKEN | {"token": "The secret. It is never shown again."}),
    "LeaderboardRow": (
        "A player's best on one leaderboard.",
        {
            "rank": "From 1, with no ties: the earlier of two equal values is ahead.",
            "user": "The player.",
            "value": _VALUE,
            "game": "The id of the game that earned it, which has a replay. Null on the `rating` board.",
            "achieved_at": "When it was earned.",
        },
    ),
    "Report": (
        "A report to the moderators.",
        {
            "id": "The report's id.",
            "user": "The id of the reported player.",
            "game": "The id of the game that it is about, or null.",
            "reason": "What the reporter wrote.",
            "created_at": "When it was first sent.",
        },
    ),
    "Export": (
        "All of an account's data. Every list is oldest first.",
        {
            "exported_at": "When this was made.",
            "user": "The account.",
            "stats": _STATS,
            "tokens": "Its tokens, without their secrets.",
            "games": "Its games, solo and in duels, with every input.",
            "duels": "Its duels.",
            "invites": "The invites that it made or that name it.",
            "results": "All that its games offered to a leaderboard.",
            "reports": "The reports that it sent.",
            "moderation": "What moderators did to it.",
        },
    ),
    "Account": (
        "A player, with what only an export shows.",
        _USER
        | {
            "email": "The address for password resets, or null.",
            "created_at": "When the account was made.",
            "staff": "Whether it may enter the admin.",
            "rating_mu": "The rating model's estimate of skill, from which `rating` is scaled.",
            "rating_sigma": "The model's uncertainty about that estimate.",
            "rated_duels": "How many rated duels it has finished.",
        },
    ),
    "Result": (
        "What a game offered to a leaderboard, whether or not it is the player's best.",
        {
            "board": "The leaderboard's name.",
            "value": _VALUE,
            "game": "The game's id.",
            "achieved_at": "When it was earned.",
            "hidden": "Whether it is kept off the leaderboards.",
        },
    ),
    "ModerationAct": (
        "Something that a moderator did to the account.",
        {
            "kind": "What was done, such as `hide`, `ban` or `rename`.",
            "target": "The id of the user, game or duel that it was done to.",
            "at": "When it was done.",
        },
    ),
}
