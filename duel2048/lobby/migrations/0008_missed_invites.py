from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("lobby", "0007_plain_arena_and_no_tokens")]

    operations = [migrations.AddField(model_name="invite", name="missed_at", field=models.DateTimeField(null=True))]
