from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("duels", "0010_played"),
    ]

    operations = [
        migrations.CreateModel(
            name="Lateness",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("since", models.DateTimeField()),
                ("until", models.DateTimeField(db_index=True)),
                ("for_moves", models.BooleanField()),
            ],
        ),
    ]
