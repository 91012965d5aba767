"""Who is who in the exports of learning platforms. A new platform is one file and one row of `platforms.py`."""
