#!/usr/bin/env python3
"""Joins a batch's answers to its rows with pandas, and writes the rows that need another run.

examples/retry.py ROWS.csv ANSWERS.csv RETRY.csv
"""

import sys

import pandas as pd  # type: ignore[import]

rows_file, answers_file, retry_file = sys.argv[1:]
# With the defaults, `moves` would become a float, an id would lose its leading zeros, and the
# empty board would be NaN.
rows = pd.read_csv(rows_file, dtype=str, keep_default_na=False)
answers = pd.read_csv(answers_file, dtype={"moves": str, "best": str, "input.id": str})

joined = rows.merge(answers, left_on="id", right_on="input.id", suffixes=("", "_read"))
print(joined.groupby("status").agg(rows=("id", "count"), work=("work", "sum")))
again = joined["status"].isin(["partial", "timed_out", "not_tried"])
joined.loc[again, list(rows.columns)].to_csv(retry_file, index=False)
