from accounts.models import FOR_GOOD, User
from duel2048.moderation.acts import players
from duel2048.moderation.acts.log import Warrant


def warrant():
    author, _ = User.objects.get_or_create(username="the-admin", is_staff=True, is_superuser=True)
    return Warrant(author, "A test.")


def ban(player, until=FOR_GOOD):
    """As a moderator does it. With None, the ban is lifted."""
    players.set_ban(warrant(), player.user.id, until)
