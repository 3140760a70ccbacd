"""A survey spread over a Dask cluster: python dask_survey.py SCHEDULER SIZE MAX > rows.csv"""

import sys
from collections.abc import Callable

import numpy as np
from distributed import Client

import lastmove


def survey_on(
    client: Client,
    size: int,
    max: int,
    shards: int = 256,
    survey: Callable[..., lastmove.Survey] = lastmove.survey,
) -> lastmove.Survey:
    """The rows of `survey(size, max)`. Dask runs a lost shard again, with the same result.

    A shard uses every core of its machine, so give each machine one worker with one thread.
    """
    tasks = [client.submit(survey, size, max, shard=(i + 1, shards)) for i in range(shards)]
    columns = [np.concatenate(parts) for parts in zip(*client.gather(tasks), strict=True)]
    order = np.lexsort(columns[0].T[::-1])
    return lastmove.Survey._make(column[order] for column in columns)


if __name__ == "__main__":
    with Client(sys.argv[1]) as client:
        rows = survey_on(client, int(sys.argv[2]), int(sys.argv[3]))
    table = np.column_stack([rows.moves, rows.proved, rows.preperiod, rows.period])
    np.savetxt(sys.stdout, table, fmt="%d", delimiter=",")
