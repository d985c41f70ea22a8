from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0008_past_boards")]

    operations = [
        migrations.RemoveIndex("ratingchange", "rating_changes_to_screen"),
        migrations.RemoveField("ratingchange", "screened"),
    ]
