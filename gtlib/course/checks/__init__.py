"""The homework checks. They use brute force and properties, and hold no solutions."""

from gtlib.course.checks import set1, set2, set3
from gtlib.course.checks.checking import check, require, summary

__all__ = ["check", "require", "set1", "set2", "set3", "summary"]
