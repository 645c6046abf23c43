"""Seeded programs whose output could depend on which Python runs them, or on what ran before."""

import random

PROGRAMS = [
    "print(sum([0.1] * {n}), hash({word!r}) % 8, hash(({n}, {word!r})), hash({n} ** 40))",
    "print(set({word!r}), {{({n} * k, 'x') for k in range(9)}}, frozenset({words}))",
    "s = set({words})\ns |= {{{n}}}\nprint(s.pop(), s, type(s) is set, set[int])",
    "import pprint\npprint.pprint({{w: set(w) for w in {words}}}, width=30)",
    "print({{w: 0 for w in {words}}}.keys() & {words}[1:], f'{{ {{{n}, 1, 8}} }}')",
    "class Node: pass\nnodes = [Node() for _ in range({n})]\n"
    "print([nodes.index(node) for node in set(nodes)], nodes[0], id(nodes))",
    "import random\nr = random.Random({n})\nprint(r.sample(range(10**9), 2), r.gauss())",
    "import math\nprint(math.sin({n}e9), math.gamma({n} / 7), {n} ** 0.31, math.fsum([0.1] * {n}))",
    "import sys, struct\nprint(sys.maxsize, sys.getsizeof([0] * {n}), struct.calcsize('lP'))",
    "import decimal\nprint(decimal.Decimal(1) / {n})\ndecimal.getcontext().prec = {n}",
    "log_file = globals().get('log_file') or open('data.txt', 'a+')\nlog_file.write({word!r})\n"
    "log_file.seek(0)\nprint(log_file.read())",
    "import datetime, time\n"
    "print(datetime.datetime.fromtimestamp({n}e7))\n"
    "print(time.mktime((2020, 7, {n}, 0, 0, 0, 0, 0, -1)))",
    "import os, locale\nprint(sorted(os.environ.items()), locale.getlocale(), os.stat('a.py')[6:])",
    "import builtins\nbuiltins.count = getattr(builtins, 'count', 0) + 1\nprint(count, DATA.pop())",
    "import statistics, fractions\nprint(statistics.stdev(range({n})), fractions.Fraction(6, {n}))",
    'print(f"{{"a" * {n}}}", t"{{{n}}}".values)',
]
# These read the clock inside, after which objects may lie at other addresses.
LATER_PROGRAMS = [
    "import logging, sys\nlog = logging.getLogger('a')\n"
    "log.addHandler(logging.StreamHandler(sys.stdout))\nlog.warning({word!r})",
    "import os\nos.mkdir('made{serial}')\nprint(sorted(os.listdir()), os.getcwd())",
    "import sqlite3\ndb = sqlite3.connect('rows.db')\n"
    "db.execute('create table if not exists t (x)')\n"
    "db.execute('insert into t values ({n})')\ndb.commit()\n"
    "print(db.execute('select * from t').fetchall())",
]
WORDS = ["apple", "pear", "mississippi", "été", "探索", "fig", "quince", "medlar"]


def programs(seed):
    """Each kind of program twice, in a shuffled order."""
    rng = random.Random(seed)
    templates = [
        each
        for kinds in (PROGRAMS, LATER_PROGRAMS)
        for each in rng.sample(kinds * 2, 2 * len(kinds))
    ]
    return [
        template.format(
            n=rng.randrange(3, 28),
            word=rng.choice(WORDS),
            words=rng.sample(WORDS, 5),
            serial=serial,
        )
        for serial, template in enumerate(templates)
    ]
