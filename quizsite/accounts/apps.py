from django.apps import AppConfig
from django.core import checks
from django.db.models.signals import m2m_changed, post_migrate
from django.utils.translation import gettext_lazy


class AccountsConfig(AppConfig):
    name = "quizsite.accounts"
    verbose_name = gettext_lazy("Access")

    def ready(self) -> None:
        from django.contrib.auth.models import User

        from quizsite import deploy_checks
        from quizsite.accounts import redacting, roles
        from regulations.signals import edition_became_current
        from review import assigning

        checks.register(deploy_checks.public_url_is_https, checks.Tags.security, deploy=True)
        redacting.hide_secrets_from_access_logs()
        post_migrate.connect(roles.create_groups, sender=self)
        m2m_changed.connect(roles.let_staff_roles_sign_in, sender=User.groups.through)
        edition_became_current.connect(assigning.on_edition_became_current)
