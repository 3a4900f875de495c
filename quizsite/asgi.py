import os
import warnings

import django

from quizsite.body_limit import with_body_limit
from quizsite.turns import Handler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizsite.settings")
# WhiteNoise reads static files synchronously. They are small, so Django's warning is only noise.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

django.setup(set_prefix=False)

# This imports models, so Django has to be set up first.
from review.event_streams import with_event_streams  # noqa: E402

application = with_body_limit(with_event_streams(Handler()))
