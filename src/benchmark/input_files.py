"""Generates the inputs of the benchmarks, and caches them in a data directory."""

import random
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

SCRIPT_DIRECTORY = Path(__file__).resolve().parent
PROJECT_ROOT = SCRIPT_DIRECTORY.parent.parent
LAUNCHER = PROJECT_ROOT / "jtl-analyze"
JAR = PROJECT_ROOT / "target/jtl-analyze.jar"
BATCH_ROW_COUNT = 10_000
SYNTHETIC_START_SECONDS = 1_730_260_000

# Each command writes the archive to standard output. xz's default level takes too long to compress.
ARCHIVE_COMMANDS = {
    "gz": ["gzip", "-c"],
    "bz2": ["bzip2", "-c"],
    "xz": ["xz", "-c", "-1", "-T0"],
    "zst": ["zstd", "-c", "-q"],
    "tar": ["tar", "-cf", "-"],
    "tar.gz": ["tar", "-czf", "-"],
}
ARCHIVE_EXTENSIONS = ["zip", *(name for name, command in ARCHIVE_COMMANDS.items() if shutil.which(command[0]))]


def run_command(*arguments, **options):
    subprocess.run([str(argument) for argument in arguments], check=True, **options)


class InputFiles:
    def __init__(self, directory):
        self.directory = directory
        directory.mkdir(parents=True, exist_ok=True)

    def get_or_create_file(self, file_name, create_file):
        path = self.directory / file_name
        if not path.exists():
            print("generating", file_name, file=sys.stderr)
            create_file(self.directory / "partial")
            (self.directory / "partial").rename(path)
        return path

    def get_synthetic_file(self, row_count, label_count=40, duration_seconds=3600, seed=1):
        parameters = (row_count, label_count, duration_seconds, seed)
        return self.get_or_create_file(
            "-".join(map(str, parameters)) + ".jtl",
            lambda path: run_command("java", SCRIPT_DIRECTORY / "JtlGenerator.java", path, *parameters),
        )

    def get_variant_file(self, row_count, variant):
        source_path = self.get_synthetic_file(row_count)
        converter = SCRIPT_DIRECTORY / "JtlVariantConverter.java"
        return self.get_or_create_file(
            f"{row_count}-{variant}.jtl",
            lambda path: run_command("java", "-cp", JAR, converter, variant, source_path, path),
        )

    def get_recorded_file(self, row_count, recording_name="steady-a.jtl"):
        """Returns one of JMeter's recordings, repeated until it has at least row_count samples."""
        recording = PROJECT_ROOT / "src/test/resources/recorded" / recording_name
        return self.get_or_create_file(
            f"{row_count}-{recording_name}",
            lambda path: run_command("java", SCRIPT_DIRECTORY / "RecordingRepeater.java", recording, path, row_count),
        )

    def get_archive_file(self, row_count, extension):
        source_path = self.get_synthetic_file(row_count)

        def write_archive(path):
            if extension == "zip":
                with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                    archive.write(source_path, "results.jtl")
            else:
                with open(path, "wb") as archive:
                    run_command(*ARCHIVE_COMMANDS[extension], source_path.name, stdout=archive, cwd=self.directory)

        return self.get_or_create_file(f"{row_count}.jtl.{extension}", write_archive)

    def get_metrics_file(self, series_count):
        """Returns a CSV file with a reading of each series for every second of a synthetic file."""
        generator = random.Random(1)

        def write_readings(path):
            with open(path, "w") as file:
                print("time", *(f"server{index} cpu" for index in range(series_count)), sep=",", file=file)
                for second in range(SYNTHETIC_START_SECONDS, SYNTHETIC_START_SECONDS + 3600):
                    print(second, *(f"{100 * generator.random():.2f}" for _ in range(series_count)), sep=",", file=file)

        return self.get_or_create_file(f"metrics-{series_count}.csv", write_readings)

    def get_build_directory(self, file_count):
        """Returns a directory of result files that start about a day apart, so that they form a history."""
        source_paths = [self.get_synthetic_file(BATCH_ROW_COUNT, duration_seconds=300, seed=seed) for seed in range(1, 5)]
        time_prefix = SYNTHETIC_START_SECONDS // 100_000

        def copy_result_files(path):
            for index in range(file_count):
                content = source_paths[index % len(source_paths)].read_bytes()
                shifted_content = re.sub(b"\n%d" % time_prefix, b"\n%d" % (time_prefix + index), content)
                (path / f"build-{index}").mkdir(parents=True, exist_ok=True)
                (path / f"build-{index}/results.jtl").write_bytes(shifted_content)

        return self.get_or_create_file(f"builds-{file_count}", copy_result_files)

    def get_summary_directory(self, file_count):
        """Returns the summary.json of each file of get_build_directory."""
        build_directory, report_directory = self.get_build_directory(file_count), self.directory / "report"

        def copy_summaries(path):
            shutil.rmtree(report_directory, ignore_errors=True)
            run_command(LAUNCHER, "batch", build_directory, "--charts=none", "-o", report_directory, capture_output=True)
            path.mkdir(exist_ok=True)
            for summary in report_directory.glob("reports/*/summary.json"):
                summary.rename(path / f"{summary.parent.name}.json")

        return self.get_or_create_file(f"summaries-{file_count}", copy_summaries)
