from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_reset_mail"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="ban_message",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="user",
            name="former_name",
            field=models.CharField(blank=True, db_default="", default="", max_length=30),
        ),
        migrations.AddField(
            model_name="user",
            name="held",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(
                models.Func(
                    "former_name",
                    output_field=models.TextField(),
                    template="REPLACE(REPLACE(REPLACE(LOWER(%(expressions)s), '1', 'l'), 'i', 'l'), '0', 'o')",
                ),
                condition=models.Q(("former_name", ""), _negated=True),
                name="users_by_former_name",
            ),
        ),
    ]
