from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("moderation", "0004_arena_of_arenas")]

    operations = [
        migrations.RenameModel("Report", "Case"),
        migrations.RenameIndex("case", new_name="cases_by_age", old_name="reports_by_age"),
        migrations.RenameIndex("case", new_name="open_cases", old_name="open_reports"),
        migrations.RenameIndex("case", new_name="cases_by_kind", old_name="reports_by_kind"),
    ]
