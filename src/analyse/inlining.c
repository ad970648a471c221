#include "analyse/inlining.h"

/* In place of a row: several have loops on those lines. */
#define SHARED (PP_NONE - 1)

/* Per row, how many lines its loops span, over all files. A caller spans what it inlines. */
static double *
measure_extents(const PpLoopSurvey *survey)
{
    guint row_count = survey->matching->rows->len;
    double *extents = g_new0(double, row_count);
    g_autofree PpLines *ends = g_new0(PpLines, row_count);

    for (guint i = 0; i < survey->sites->len; i++) {
        const PpSurveyedLoop *loop = pp_survey_site(survey, i)->loops;
        PpLines *end = &ends[loop->row];

        if (end->file != loop->lines.file) {
            *end = (PpLines){ loop->lines.file, 0, loop->lines.first_line - 1 };
        }
        if (loop->lines.last_line > end->last_line) {
            extents[loop->row] += loop->lines.last_line - end->last_line;
            end->last_line = loop->lines.last_line;
        }
    }
    return extents;
}

/* Finds, per run, the one row with a loop on the site's lines. FALSE if no other row has one. */
static gboolean
find_owners(const PpLoopSurvey *survey, guint index, guint *owners)
{
    const PpSurveyedLoop *own = pp_survey_site(survey, index)->loops;
    const PpLoopSite *matches[2 * PP_SITE_REACH + 1];
    guint match_count = 0;
    gboolean has_other = FALSE;

    for (guint i = pp_reach_start(index); i < pp_reach_end(survey, index); i++) {
        const PpLoopSite *site = pp_survey_site(survey, i);

        if (!site->loops->is_vague && pp_loop_overlap(own, site->loops) >= PP_MIN_OVERLAP) {
            matches[match_count++] = site;
            has_other |= site->loops->row != own->row;
        }
    }
    for (guint run = 0; has_other && run < survey->matching->run_count; run++) {
        owners[run] = PP_NONE;
    }
    for (guint i = 0; has_other && i < match_count; i++) {
        for (const PpSurveyedLoop *loop = matches[i]->loops;
             loop < matches[i]->loops + matches[i]->loop_count; loop++) {
            guint *owner = &owners[loop->run];

            *owner = *owner == PP_NONE || *owner == loop->row ? loop->row : SHARED;
        }
    }
    return has_other;
}

static gboolean
is_narrower(const double *extents, guint a, guint b)
{
    return extents[a] != extents[b] ? extents[a] < extents[b] : a < b;
}

/* The function that the loop was written in: one that its run lacks, and that alone has these lines
 * in another run. Where each run lacks the other's function, the narrower one is the callee. */
static guint
find_home(const PpMatching *matching, const PpSurveyedLoop *loop, const guint *owners,
          const double *extents)
{
    const PpComparedRow *host = pp_matching_row(matching, loop->row);
    guint home = PP_NONE;

    for (guint run = 0; run < matching->run_count; run++) {
        guint owner = owners[run];

        if (owner < SHARED && isnan(pp_matching_row(matching, owner)->time[loop->run]) &&
            (!isnan(host->time[run]) || is_narrower(extents, owner, loop->row)) &&
            (home == PP_NONE || is_narrower(extents, owner, home))) {
            home = owner;
        }
    }
    return home;
}

/* Returns whether there was any time to move. */
static gboolean
move_time(const double *from, const double *to, guint run, double wanted)
{
    /* Rounding can make loops add up to more than their function. */
    double time = MIN(wanted, from[run]);

    if (!(wanted > 0 && time > 0)) {
        return FALSE;
    }
    double left = from[run] - time;

    ((double *)from)[run] = left > time * PP_EPSILON ? left : 0;
    ((double *)to)[run] = pp_sum(to[run], time);
    return TRUE;
}

static void
move_loop(const PpMatching *matching, PpSurveyedLoop *loop, guint home)
{
    const PpComparedRow *from = pp_matching_row(matching, loop->row);
    PpComparedRow *to = pp_matching_row(matching, home);

    loop->row = home;
    if (!move_time(from->time, to->time, loop->run, loop->time)) {
        return;
    }
    to->follows_lines = TRUE;
    if (from->cost != from->time && to->cost != to->time) {
        move_time(from->cost, to->cost, loop->run, loop->cost);
        ((double *)to->cost)[loop->run] = pp_or(to->cost[loop->run], 0);
    }
}

void
pp_follow_inlining(PpLoopSurvey *survey)
{
    const PpMatching *matching = survey->matching;
    g_autofree double *extents = measure_extents(survey);
    g_autofree guint *owners = g_new(guint, matching->run_count);
    g_autofree guint *homes = g_new(guint, survey->loops->len);
    gboolean has_other = FALSE;
    gboolean has_moved = FALSE;

    for (guint i = 0; i < survey->loops->len; i++) {
        const PpSurveyedLoop *loop = &g_array_index(survey->loops, PpSurveyedLoop, i);

        if (loop == pp_survey_site(survey, loop->site)->loops) {
            has_other = find_owners(survey, loop->site, owners);
        }
        homes[i] =
            has_other && !loop->is_vague ? find_home(matching, loop, owners, extents) : PP_NONE;
    }
    for (guint i = 0; i < survey->loops->len; i++) {
        if (homes[i] != PP_NONE) {
            move_loop(matching, &g_array_index(survey->loops, PpSurveyedLoop, i), homes[i]);
            has_moved = TRUE;
        }
    }
    if (has_moved) {
        pp_survey_find_sites(survey);
    }
}
