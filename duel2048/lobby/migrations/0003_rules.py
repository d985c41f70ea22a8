from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0002_invite_declined_at"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="ticket",
            name="tickets_by_rating",
        ),
        migrations.AddField(
            model_name="invite",
            name="goal",
            field=models.IntegerField(db_default=2048, default=2048),
        ),
        migrations.AddField(
            model_name="invite",
            name="mode",
            field=models.CharField(blank=True, db_default="classic", default="classic", max_length=16),
        ),
        migrations.AddField(
            model_name="invite",
            name="seconds",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="invite",
            name="size",
            field=models.SmallIntegerField(db_default=4, default=4),
        ),
        migrations.AddField(
            model_name="invite",
            name="token_id",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="ticket",
            name="mode",
            field=models.CharField(db_default="classic", default="classic", max_length=16),
        ),
        migrations.AddField(
            model_name="ticket",
            name="token_id",
            field=models.UUIDField(null=True),
        ),
        migrations.AddIndex(
            model_name="ticket",
            index=models.Index(fields=["mode", "bot", "rating", "queued_at"], name="tickets_by_rating"),
        ),
    ]
