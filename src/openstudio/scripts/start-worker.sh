#!/bin/bash
# The scratch folder outlives a killed container, and a lock left in it would stall the worker for 8 hours.
rm -f /mnt/openstudio/analysis_*/analysis_zip.lock
exec "$@"
