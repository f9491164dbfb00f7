"""Run a student's code, and bring back plain data.

``supervisor`` stays outside the ``sandbox``. Inside it, ``runner`` drives a kernel through
nbclient, and ``recorder`` lives in that kernel. They report through one file of JSON lines.
"""
