"""The text that site search loads, in several files so that one edit changes only one."""

import json
from collections.abc import Iterable, Iterator
from zlib import crc32

from site_builder.site.article import Article

LIST = "assets/search/files.js"
ARTICLES_PER_FILE = 50


def search_groups(articles: list[Article]) -> Iterator[list[Article]]:
    count = 1 << (len(articles) // ARTICLES_PER_FILE).bit_length()
    groups: list[list[Article]] = [[] for _ in range(count)]
    for article in articles:
        groups[crc32(article.uri.encode()) % count].append(article)
    return filter(None, groups)


def search_file(group: Iterable[Article]) -> bytes:
    sections = ",".join(article.outline.search for article in group)
    return f"searchSections=searchSections.concat([{sections}]);\n".encode()


def search_list(uris: list[str]) -> bytes:
    return f"var searchFiles={json.dumps(uris)};\n".encode()
