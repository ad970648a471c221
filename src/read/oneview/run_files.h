/* The small files in which ONE View describes a whole run. */
#pragma once

#include "read/oneview/summary.h"
#include "read/reader.h"

/* Recognises one of them, only to say that it is not enough. */
extern const PpReader pp_run_file_reader;

/* Adds what the file says to a run, once that has its functions. Any other text adds nothing. */
void pp_run_file_read(PpSummary summary, const PpSource *source);

/* The total time in an expert_run.csv, or NAN. */
double pp_run_file_wall_time(const PpSource *source);
