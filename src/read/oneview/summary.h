/* What ONE View says of a whole run. Its pages, CSV files and text report share these names. */
#pragma once

#include "profile/profile.h"

typedef struct {
    PpProfile *profile;
    PpRun *run;
} PpSummary;

/* Keeps the facts that reports show, and no other: never the host, the command or a folder. */
void pp_summary_add_fact(PpSummary summary, const char *key, char *value);

/* A value that is no number is left out. A unit after it moves to the name. */
void pp_summary_add_metric(PpSummary summary, const char *name, char *value);

/* Takes a header such as "Binary(%)". */
void pp_summary_add_category(PpSummary summary, const char *header, double percent);

/* The number in a cell, or NAN. */
double pp_summary_number(char *text);
