/* The loops of all runs, by their source lines. Only the matching of loops needs this. */
#pragma once

#include "analyse/matching.h"

/* Loops that match start near each other, so only this many neighbours each way are tried. */
#define PP_SITE_REACH 48U
#define PP_MIN_OVERLAP 0.5

typedef struct {
    PpLines lines;
    const PpLines *regions; /* NULL if the input lists none */
    guint region_count;
    guint run, row;
    guint site;
    gboolean is_vague;     /* it has regions that the input does not list */
    gboolean is_innermost; /* Single loops too */
    gboolean is_kept;
    double pct, time, cost, vectorization_pct;
} PpSurveyedLoop;

/* The loops of one row on the same lines, which are consecutive. */
typedef struct {
    const PpSurveyedLoop *loops;
    guint loop_count;
} PpLoopSite;

typedef struct {
    PpMatching *matching;
    GArray *loops; /* PpSurveyedLoop, in the order of their lines */
    GArray *sites; /* PpLoopSite */
} PpLoopSurvey;

void pp_survey_add_loops(PpLoopSurvey *survey, guint run_index);

/* Sorts the loops, and lists their sites anew. */
void pp_survey_find_sites(PpLoopSurvey *survey);

/* The lines that both have, as a fraction of the lines that either has. */
double pp_loop_overlap(const PpSurveyedLoop *a, const PpSurveyedLoop *b);

static inline const PpLoopSite *
pp_survey_site(const PpLoopSurvey *survey, guint index)
{
    return &g_array_index(survey->sites, PpLoopSite, index);
}

static inline guint
pp_reach_start(guint site)
{
    return site - MIN(site, PP_SITE_REACH);
}

static inline guint
pp_reach_end(const PpLoopSurvey *survey, guint site)
{
    return MIN(site + PP_SITE_REACH + 1, survey->sites->len);
}
