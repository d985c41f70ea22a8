from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("duels", "0002_aborts_and_outages"),
    ]

    operations = [
        migrations.AddField(
            model_name="duel",
            name="goal",
            field=models.IntegerField(db_default=2048, default=2048),
        ),
        migrations.AddField(
            model_name="duel",
            name="mode",
            field=models.CharField(blank=True, db_default="classic", default="classic", max_length=16),
        ),
        migrations.AddField(
            model_name="duel",
            name="seconds",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="duel",
            name="size",
            field=models.SmallIntegerField(db_default=4, default=4),
        ),
        migrations.AddField(
            model_name="seat",
            name="token_id",
            field=models.UUIDField(null=True),
        ),
    ]
