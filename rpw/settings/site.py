from pathlib import Path
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF, UNSAFE_INLINE

import rules
from rpw.keys import kept_secret, new_secret_key

env = environ.Env()

PACKAGE = Path(__file__).resolve().parent.parent
INSTALLED = (PACKAGE / "templates").is_dir()  # a wheel carries its assets inside the package
ASSETS = PACKAGE if INSTALLED else PACKAGE.parent
GAMES = Path(rules.__file__).parent / "systems"

RPW_DATA_DIR = Path(env.str("RPW_DATA_DIR", "") or (Path.home() / ".local/share/rpw" if INSTALLED else ASSETS / "data"))
RPW_DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
RPW_URL = env.str("RPW_URL", "").rstrip("/")
RPW_DEMO = env.bool("RPW_DEMO", False)
RPW_DICE_KEY = env.str("RPW_DICE_KEY", "", multiline=True)
RPW_RATE_LIMITS = env.str("RPW_RATE_LIMITS", "on") != "off"
RPW_LINKS = RPW_URL or env.str("RPW_SERVED_AT", "http://127.0.0.1:8000")  # where links in notifications lead
RPW_PRIVATE_WEBHOOKS = env.bool("RPW_PRIVATE_WEBHOOKS", False)
RPW_TICK_SECONDS = env.float("RPW_TICK_SECONDS", 10)
RPW_POLL_SECONDS = env.float("RPW_POLL_SECONDS", 5)
REDIS_URL = env.str("REDIS_URL", "")

SECRET_KEY = env.str("SECRET_KEY", "") or kept_secret(RPW_DATA_DIR / "secret-key", new_secret_key)
DEBUG = env.bool("RPW_DEBUG", False)
ALLOWED_HOSTS = [urlsplit(RPW_URL).hostname, "localhost", "127.0.0.1"] if RPW_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [RPW_URL] if RPW_URL else []

INSTALLED_APPS = [
    "rpw.accounts",
    "rpw",
    "campaigns",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "django_htmx",
    "django_prose_editor",
    "template_partials",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "campaigns.web.waiting.live.answer_polls",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "rpw.accounts.middleware.preferences",
    "rpw.demo.guards.confine_demo_accounts",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaigns.web.refusals.RefusalMiddleware",
]

ROOT_URLCONF = "rpw.urls"
WSGI_APPLICATION = "rpw.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates", *sorted(GAMES.glob("*/templates"))],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "campaigns.templatetags.table"],
        },
    }
]

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db("DATABASE_URL")}
else:
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": RPW_DATA_DIR / "rpw.sqlite3"}}
DATABASES["default"].update(CONN_MAX_AGE=600, CONN_HEALTH_CHECKS=True)
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_REDIRECT_URL = "home"
LOGIN_URL = "account_login"
SESSION_COOKIE_AGE = 90 * 24 * 3600  # turns are days apart
ACCOUNT_ADAPTER = "rpw.accounts.adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
if not RPW_RATE_LIMITS:
    ACCOUNT_RATE_LIMITS = False

RPW_SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
vars().update(env.email("EMAIL_URL") if RPW_SENDS_MAIL else env.email_url_config("dummymail://"))
DEFAULT_FROM_EMAIL = env.str("RPW_FROM_EMAIL", f"Rol por Web <rpw@{urlsplit(RPW_URL).hostname or 'localhost'}>")
EMAIL_TIMEOUT = 20

if REDIS_URL:
    CACHES = {
        "default": {
            "BACKEND": "rpw.cache.ForgivingRedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": {"socket_connect_timeout": 0.5, "socket_timeout": 0.5},
        }
    }

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
LOCALE_PATHS = [ASSETS / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static", *sorted(GAMES.glob("*/static"))]
WHITENOISE_USE_FINDERS = True  # so there is nothing to collect
MEDIA_ROOT = RPW_DATA_DIR / "uploads"

DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000  # a full sheet is a long form
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "style-src": [SELF, UNSAFE_INLINE],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers complain of it over plain HTTP, and no page opens another

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "ERROR"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
