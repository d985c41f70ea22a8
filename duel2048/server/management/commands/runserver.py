import os
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.management.commands import runserver
from django.core.exceptions import ImproperlyConfigured
from django.utils import autoreload

from duel2048.server import serving


class Command(runserver.Command):
    help = "Serve everything, as `serve` does, and start again when the code is edited."
    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        settings.WHITENOISE_AUTOREFRESH, settings.WHITENOISE_MAX_AGE = True, 0
        try:
            serving.serve(self.addr, int(self.port), workers=1)
        except ImproperlyConfigured as error:
            self.stderr.write(f"duel2048: {error}")
            os._exit(1)  # this is the reloader's thread, which `sys.exit` would end alone
