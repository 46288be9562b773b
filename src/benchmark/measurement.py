"""Runs commands round-robin, and prints their median time and peak memory as a Markdown table."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple


class Job(NamedTuple):
    name: str
    command: list
    input_path: Path = None  # Read into the page cache before each run.
    is_piped: bool = False
    repeat_count: int = 1  # Runs per round.


class Measurement(NamedTuple):
    elapsed_seconds: float
    peak_memory_mb: float
    cpu_seconds: float


class JobRunner(NamedTuple):
    working_directory: Path  # Its subdirectory "report" is deleted before each run.
    round_count: int

    def run_job(self, job):
        shutil.rmtree(self.working_directory / "report", ignore_errors=True)
        if job.input_path:
            subprocess.run(["cat", job.input_path], stdout=subprocess.DEVNULL)
        start_seconds = time.perf_counter()
        cat_process = subprocess.Popen(["cat", job.input_path], stdout=subprocess.PIPE) if job.is_piped else None
        process = subprocess.Popen(
            job.command,
            stdin=cat_process.stdout if cat_process else subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd=self.working_directory,
        )
        _, wait_status, usage = os.wait4(process.pid, 0)
        if os.waitstatus_to_exitcode(wait_status) != 0:
            sys.exit(f"command failed: {' '.join(map(str, job.command))}")
        return Measurement(
            time.perf_counter() - start_seconds, usage.ru_maxrss * 1024 / 1e6, usage.ru_utime + usage.ru_stime
        )

    def measure_jobs(self, jobs):
        runs_by_name = {job.name: [] for job in jobs}
        for _ in range(self.round_count):
            for job in jobs:
                runs_by_name[job.name] += [self.run_job(job) for _ in range(job.repeat_count)]
        return {
            name: Measurement(
                statistics.median(run.elapsed_seconds for run in runs),
                max(run.peak_memory_mb for run in runs),
                statistics.median(run.cpu_seconds for run in runs),
            )
            for name, runs in runs_by_name.items()
        }

    def print_table(self, title, jobs, ratio_heading, format_ratio=None):
        """format_ratio(job, results) fills the last column; by default, with the time divided by the first job's."""
        format_ratio = format_ratio or create_ratio_formatter(jobs[0])
        results = self.measure_jobs(jobs)
        print(f"\n### {title}\n\n| | Time | Memory | {ratio_heading} |\n|---|--:|--:|--:|")
        for job in jobs:
            seconds, memory_mb, _ = results[job.name]
            print(f"| {job.name} | {seconds:.2f} s | {memory_mb:,.0f} MB | {format_ratio(job, results)} |", flush=True)


def create_ratio_formatter(reference_job, count_units=lambda job: 1):
    """Formats a job's time per unit, such as a byte or a file, divided by that of reference_job."""

    def compute_unit_seconds(job, results):
        return results[job.name].elapsed_seconds / count_units(job)

    return lambda job, results: f"{compute_unit_seconds(job, results) / compute_unit_seconds(reference_job, results):.2f}×"


def get_input_bytes(job):
    return job.input_path.stat().st_size
