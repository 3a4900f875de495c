from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery


def copy_provisions(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    question = apps.get_model("generation", "QuestionDraft").objects.filter(pk=OuterRef("question"))
    items = apps.get_model("review", "InboxItem").objects
    items.update(provision=Subquery(question.values("provision")))


class Migration(migrations.Migration):
    dependencies = [("review", "0003_workspace")]

    operations = [migrations.RunPython(copy_provisions, migrations.RunPython.noop)]
