from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboard", "0005_wider_keys_and_hidden_games"),
    ]

    operations = [
        migrations.AddField(
            model_name="ratingchange",
            name="counted",
            field=models.BooleanField(db_default=True),
        ),
    ]
