from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_second_try"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="tiles_ahead",
            field=models.SmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="told_ahead",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
