"""Spot checks of a count: records against a recount, and the engine against another method."""

import heapq
from random import Random

from queenkit.counting.run.checkpoint import Checkpoint
from queenkit.counting.run.loop import Progress, Workers, count_batch, run
from queenkit.counting.run.plan import Plan
from queenkit.errors import VerificationError


def recheck_count(
    plan: Plan, times: int, workers: Workers, checkpoint: Checkpoint | None, progress: Progress
) -> None:
    """Raise VerificationError at the first mismatch, and leave word of it in the checkpoint."""
    try:
        if checkpoint:
            _recheck_records(plan, times, workers, checkpoint, progress)
        _recheck_engine(plan, times, workers, progress)
    except VerificationError as error:
        if checkpoint:
            checkpoint.distrust(str(error))
        raise


def _recheck_engine(plan: Plan, times: int, workers: Workers, progress: Progress) -> None:
    random, done = Random(), 0
    seeds = ((random.getrandbits(32),) for _ in range(times if plan.pieces else 0))
    for results in run(workers, plan.recheck, seeds):
        done += len(results)
        progress(done, times)


def _recheck_records(
    plan: Plan, times: int, workers: Workers, checkpoint: Checkpoint, progress: Progress
) -> None:
    random, done = Random(), 0
    sample = heapq.nsmallest(times, checkpoint.records(plan), key=lambda _: random.random())
    recorded = {record.batch: record.subtotal for record in sample}
    for results in run(workers, count_batch, ((plan, batch) for batch in recorded)):
        for batch, _, subtotal, _ in results:
            if subtotal != recorded[batch]:
                raise VerificationError(
                    f"Recheck failed: the pieces of batch {batch} count {subtotal}, but "
                    f"{checkpoint.name} records {recorded[batch]}."
                )
        done += len(results)
        progress(done, len(recorded))
