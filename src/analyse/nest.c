#include "analyse/nest.h"

#include <stdlib.h>

#include "analyse/nest_links.h"
#include "base/limits.h"

static void
start_nodes(const PpBreakdown *breakdown, PpNest *nest)
{
    const PpRun *run = breakdown->run;
    double total = breakdown->profiled_time;

    for (guint i = 0; i < run->loops->len; i++) {
        const PpLoop *loop = pp_run_loop(run, i);
        double pct = pp_sheet_number(&run->loop_values, PP_METRIC_INCLUSIVE_PCT, i);
        double time = pp_sheet_number(&run->loop_values, PP_METRIC_INCLUSIVE_TIME, i);
        gboolean is_top = loop->level == PP_LEVEL_SINGLE || loop->level == PP_LEVEL_OUTERMOST;
        gboolean has_parent = loop->parent_is_stated && loop->parent < run->loops->len;

        nest->nodes[i] = (PpNestNode){
            .inclusive_pct = pp_or(pct, total > 0 ? 100 * time / total : NAN),
            .inclusive_time = pp_or(time, pct * total / 100),
            .parent = has_parent ? loop->parent : PP_NONE,
            .first_child = PP_NONE,
            .next_sibling = PP_NONE,
            .link = loop->parent_is_stated || is_top ? PP_LINK_STATED : PP_LINK_UNPLACED,
            .level = loop->level,
        };
    }
}

static double
smallest_listed_time(const PpBreakdown *breakdown)
{
    double cut = NAN;

    for (guint i = 0; i < breakdown->run->loops->len; i++) {
        cut = fmin(cut, breakdown->loops[i].time);
    }
    return cut;
}

static void
link_functions(const PpBreakdown *breakdown, PpNest *nest)
{
    const PpRun *run = breakdown->run;
    g_autofree guint *ends = g_new0(guint, run->functions->len + 1);
    g_autofree guint *loops = g_new0(guint, run->loops->len + 1);
    double cut = smallest_listed_time(breakdown);

    for (guint i = 0; i < run->loops->len; i++) {
        ends[pp_run_loop(run, i)->function + 1]++;
    }
    for (guint i = 0; i < run->functions->len; i++) {
        ends[i + 1] += ends[i];
    }
    for (guint i = 0; i < run->loops->len; i++) {
        loops[ends[pp_run_loop(run, i)->function]++] = i;
    }
    for (guint i = 0, start = 0; i < run->functions->len; start = ends[i++]) {
        if (ends[i] == start) {
            continue;
        }
        if (run->listing == PP_LISTING_TREE && !pp_run_loop(run, loops[start])->parent_is_stated) {
            pp_link_tree(breakdown, loops + start, ends[i] - start, nest);
        } else {
            pp_link_index(breakdown, loops + start, ends[i] - start, cut, nest);
        }
    }
}

static void
unplace(PpNestNode *node)
{
    node->parent = PP_NONE;
    node->link = PP_LINK_UNPLACED;
}

/* The loops with every parent before its children. Links that would close a circle, leave the
 * function or pass the depth limit are dropped. The caller frees it. */
static guint *
order_from_the_top(const PpRun *run, PpNest *nest)
{
    enum {
        UNSEEN = 0,
        ON_PATH = G_MAXUINT16
    };
    guint count = run->loops->len;
    guint *order = g_new(guint, count + 1);
    g_autofree guint16 *depths = g_new0(guint16, count);

    for (guint i = 0, done = 0; i < count; i++) {
        guint path = count; /* it grows down from the end of `order` */

        for (guint at = i; at != PP_NONE && depths[at] == UNSEEN; at = nest->nodes[at].parent) {
            depths[at] = ON_PATH;
            order[--path] = at;
        }
        while (path < count) {
            guint loop = order[path++];
            guint parent = nest->nodes[loop].parent;

            if (parent != PP_NONE &&
                (depths[parent] >= PP_MAX_LOOP_DEPTH ||
                 pp_run_loop(run, parent)->function != pp_run_loop(run, loop)->function)) {
                unplace(&nest->nodes[loop]);
                parent = PP_NONE;
            }
            depths[loop] = parent == PP_NONE ? 1 : (guint16)(depths[parent] + 1);
            order[done++] = loop;
        }
    }
    return order;
}

static void
sum_inclusive_values(const PpBreakdown *breakdown, const guint *from_the_top, PpNest *nest)
{
    guint count = breakdown->run->loops->len;
    g_autofree PpLoopShare *sums = g_memdup2(breakdown->loops, count * sizeof *sums);

    for (guint i = count; i-- > 0;) {
        PpNestNode *node = &nest->nodes[from_the_top[i]];

        node->inclusive_pct = pp_or(node->inclusive_pct, sums[from_the_top[i]].pct);
        node->inclusive_time = pp_or(node->inclusive_time, sums[from_the_top[i]].time);
        if (node->parent != PP_NONE) {
            sums[node->parent].pct = pp_sum(sums[node->parent].pct, node->inclusive_pct);
            sums[node->parent].time = pp_sum(sums[node->parent].time, node->inclusive_time);
        }
    }
}

static int
compare_inclusive(const void *a, const void *b, void *data)
{
    const PpNestNode *left = (const PpNestNode *)data + *(const guint *)a;
    const PpNestNode *right = (const PpNestNode *)data + *(const guint *)b;
    int order = pp_compare_falling(left->inclusive_pct, right->inclusive_pct);

    order = order != 0 ? order : pp_compare_falling(left->inclusive_time, right->inclusive_time);
    return order != 0 ? order : (left > right) - (left < right);
}

static void
chain_siblings(const PpRun *run, guint *order, PpNest *nest)
{
    qsort_r(order, run->loops->len, sizeof *order, compare_inclusive, nest->nodes);
    for (guint i = 0; i < run->functions->len; i++) {
        nest->first_loop[i] = PP_NONE;
    }
    for (guint i = run->loops->len; i-- > 0;) {
        PpNestNode *node = &nest->nodes[order[i]];
        guint *first = node->parent != PP_NONE
                           ? &nest->nodes[node->parent].first_child
                           : &nest->first_loop[pp_run_loop(run, order[i])->function];

        node->next_sibling = *first;
        *first = order[i];
        nest->link_counts[node->link]++;
    }
}

/* Only a sure link tells a level. */
static void
derive_levels(const PpRun *run, PpNest *nest)
{
    for (guint i = 0; i < run->loops->len; i++) {
        PpNestNode *node = &nest->nodes[i];
        gboolean has_children = node->first_child != PP_NONE || pp_run_loop(run, i)->has_children;

        if (node->level != PP_LEVEL_UNKNOWN || node->link > PP_LINK_CERTAIN) {
            continue;
        }
        if (node->parent == PP_NONE) {
            node->level = has_children ? PP_LEVEL_OUTERMOST : PP_LEVEL_SINGLE;
        } else {
            node->level = has_children ? PP_LEVEL_IN_BETWEEN : PP_LEVEL_INNERMOST;
        }
    }
}

const PpNest *
pp_breakdown_nest(const PpBreakdown *breakdown)
{
    if (breakdown->nest != NULL) {
        return breakdown->nest;
    }
    const PpRun *run = breakdown->run;
    PpNest *nest = g_new0(PpNest, 1);

    nest->nodes = g_new(PpNestNode, run->loops->len + 1);
    nest->first_loop = g_new(guint, run->functions->len + 1);
    start_nodes(breakdown, nest);
    link_functions(breakdown, nest);

    g_autofree guint *order = order_from_the_top(run, nest);

    sum_inclusive_values(breakdown, order, nest);
    chain_siblings(run, order, nest);
    derive_levels(run, nest);
    ((PpBreakdown *)breakdown)->nest = nest;
    return nest;
}

void
pp_nest_free(PpNest *nest)
{
    if (nest == NULL) {
        return;
    }
    g_free(nest->nodes);
    g_free(nest->first_loop);
    g_free(nest);
}

const char *
pp_link_name(PpLink link)
{
    static const char *const names[] = { "stated", "certain", "likely", "unplaced" };

    return names[link];
}

const char *
pp_level_name(PpLevel level)
{
    static const char *const names[] = { NULL, "Single", "Outermost", "InBetween", "Innermost" };

    return names[level];
}
