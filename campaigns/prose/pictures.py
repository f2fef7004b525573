"""Reads an uploaded picture and encodes it anew, so that nothing of the file survives but its pixels."""

import io
from typing import IO

from PIL import Image, ImageCms, ImageOps

from rules.core.phrases import _
from rules.core.refusal import Refusal

MOST_MEGABYTES = 10
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_MEGAPIXELS = 50
LONGEST_SIDE = 2000
PORTRAIT_SIDE = 400
MEDIA_TYPE = "image/webp"
FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF", "BMP")


def reencoded(file: IO[bytes], *, portrait: bool = False) -> bytes:
    """As WebP: upright, in sRGB, no larger than a page needs, and with no metadata."""
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        detail = _("An image can be at most {limit} MB.", limit=MOST_MEGABYTES)
        raise Refusal("image_too_large", detail, field="image")
    try:
        picture = _decoded(data)
    except Image.DecompressionBombError as error:
        detail = _("An image can have at most {limit} megapixels.", limit=MOST_MEGAPIXELS)
        raise Refusal("image_too_large", detail, field="image") from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        detail = _("That file is damaged, or is not a JPEG, PNG, GIF, WebP, AVIF or BMP image.")
        raise Refusal("not_an_image", detail, field="image") from error
    if portrait:
        side = min(PORTRAIT_SIDE, *picture.size)
        picture = ImageOps.fit(picture, (side, side), centering=(0.5, 0.2))  # faces are near the top
    picture.info.clear()
    encoded = io.BytesIO()
    picture.save(encoded, "WEBP", quality=85)
    return encoded.getvalue()


def _decoded(data: bytes) -> Image.Image:
    picture: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
    if picture.width * picture.height > MOST_MEGAPIXELS * 10**6:
        raise Image.DecompressionBombError
    picture.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith("I"):  # 16 bits of grey, which a plain conversion would clip to white
        picture = picture.point(lambda level: level / 256).convert("L")
    picture = _in_srgb(picture)
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return picture


def _in_srgb(picture: Image.Image) -> Image.Image:
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    if profile := picture.info.get("icc_profile"):
        try:
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(picture, io.BytesIO(profile), srgb, outputMode=mode) or picture
        except ImageCms.PyCMSError:
            pass  # a broken profile is no reason to refuse the picture
    return picture.convert(mode)
