/* Nests of a flat list of loops, from their levels, their lines and the sums of their times. */
#include <stdlib.h>

#include "analyse/nest_links.h"
#include "base/limits.h"

/* A set of children fits a gap that it leaves this many unlisted loops short of. */
#define UNLISTED_CHILDREN 3
/* The sets of more candidates than this are not searched. */
#define MAX_CANDIDATES 16
/* A loop's parent is sought among this many outer loops on either side, by id. In a function with
 * more, some parents go unseen, and so no link is certain. */
#define REACH 64
/* The search of sets may take this many steps per loop of a function. */
#define STEPS_PER_LOOP 4096

typedef struct {
    guint loop;
    int id;
    PpLines lines;
    PpLoopShare whole, gap; /* inclusive, and inclusive less exclusive */
    /* As a child. */
    guint fitted_parents; /* how many outer loops have it in a set that fits */
    guint needing_parent; /* one with an exact set, that has it in all its sets */
    guint nearest_outer;
    /* As a parent. */
    double given_time;
    guint given_count;
} Member;

typedef struct {
    const PpRun *run;
    PpNestNode *nodes;
    double cut;
    double slack;             /* how much of a gap may be in unlisted loops */
    GPtrArray *outer, *inner; /* Member, by id; a loop in between is in both */
    gint64 steps_left;
} Function;

typedef struct {
    const Function *function;
    Member *candidates[MAX_CANDIDATES];
    double time_from[MAX_CANDIDATES + 1]; /* the sum of the candidates from there on */
    guint count;
    guint in_any, in_all; /* of the sets that fit, a bit per candidate */
    gboolean has_exact_set;
    gint64 steps;
} Search;

static gboolean
is_candidate(const Function *function, const Member *child, const Member *parent)
{
    double tolerance = pp_rounding_tolerance(function->run, 1);

    return child != parent && !pp_lines_exclude(parent->lines, child->lines) &&
           !(child->whole.time > parent->gap.time + tolerance) &&
           !(child->whole.pct > parent->gap.pct + tolerance);
}

/* Visits the set, which leaves `rest` of the gap, and all that add candidates from `next` on. */
static void
search_sets(Search *search, guint set, guint size, guint next, PpLoopShare rest)
{
    const PpRun *run = search->function->run;
    double tolerance = pp_rounding_tolerance(run, size);
    double widest = pp_rounding_tolerance(run, size + search->count - next);

    search->steps++;
    if (size > 0 && rest.time >= -tolerance && rest.time <= tolerance + search->function->slack) {
        search->in_any |= set;
        search->in_all &= set;
        search->has_exact_set |= fabs(rest.time) <= tolerance && fabs(rest.pct) <= tolerance;
    }
    for (guint i = next; i < search->count && rest.time >= -widest; i++) {
        PpLoopShare whole = search->candidates[i]->whole;

        if (rest.time - search->time_from[i] > widest + search->function->slack) {
            break;
        }
        search_sets(search, set | 1U << i, size + 1, i + 1,
                    (PpLoopShare){ rest.pct - whole.pct, rest.time - whole.time });
    }
}

static void
find_fitting_children(Function *function, const Member *parent)
{
    Search search = { .function = function, .in_all = G_MAXUINT };
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    gboolean is_searchable = function->steps_left > 0 && !isnan(parent->gap.time);

    for (guint i = 0; i < function->inner->len; i++) {
        Member *child = function->inner->pdata[i];

        if (is_candidate(function, child, parent)) {
            g_ptr_array_add(candidates, child);
            is_searchable &= !isnan(child->whole.time);
        }
    }
    is_searchable &= candidates->len <= MAX_CANDIDATES;
    search.count = is_searchable ? candidates->len : 0;
    for (guint i = search.count; i-- > 0;) {
        search.candidates[i] = candidates->pdata[i];
        search.time_from[i] = search.time_from[i + 1] + search.candidates[i]->whole.time;
    }
    search_sets(&search, 0, 0, 0, parent->gap);
    function->steps_left -= search.steps;
    for (guint i = 0; i < candidates->len; i++) {
        Member *child = candidates->pdata[i];

        child->fitted_parents += !is_searchable || (search.in_any >> i & 1) != 0;
        if (search.has_exact_set && (search.in_all >> i & 1) != 0) {
            child->needing_parent = parent->loop;
        }
    }
}

static void
adopt(Function *function, Member *parent, const Member *child, PpLink link)
{
    function->nodes[child->loop].parent = parent->loop;
    function->nodes[child->loop].link = (guint8)link;
    parent->given_time += pp_or(child->whole.time, 0);
    parent->given_count++;
}

static void
link_certain_children(Function *function)
{
    /* Below this size, loops that the table leaves out can fake a sum. */
    double floor = MAX(10 * function->cut, 0.10) - 1e-9;

    for (guint i = 0; i < function->outer->len; i++) {
        find_fitting_children(function, function->outer->pdata[i]);
    }
    for (guint i = 0; i < function->outer->len; i++) {
        Member *parent = function->outer->pdata[i];

        for (guint j = 0; j < function->inner->len; j++) {
            const Member *child = function->inner->pdata[j];

            if (child->needing_parent == parent->loop && child->fitted_parents == 1 &&
                child->whole.time >= floor) {
                adopt(function, parent, child, PP_LINK_CERTAIN);
            }
        }
    }
}

/* Whether `child` would be its own ancestor under `parent`, or too deep. */
static gboolean
cannot_go_under(const Function *function, const Member *child, const Member *parent)
{
    guint depth = 0;

    for (guint at = parent->loop; at != PP_NONE; at = function->nodes[at].parent) {
        if (at == child->loop || ++depth >= PP_MAX_LOOP_DEPTH) {
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean
has_room(const Function *function, const Member *child, const Member *parent)
{
    /* Without sums, only lines can speak for a link. */
    if (isnan(parent->gap.time) && isnan(parent->gap.pct)) {
        return pp_lines_are_comparable(parent->lines, child->lines);
    }
    return !(child->whole.time > parent->gap.time - parent->given_time +
                                     pp_rounding_tolerance(function->run, parent->given_count + 1));
}

/* Tries the outer loops from the nearest id outwards; of two as near, the lower. */
static void
link_likely_parent(Function *function, const Member *child)
{
    Member **outer = (Member **)function->outer->pdata;
    guint below = child->nearest_outer;
    guint above = child->nearest_outer;

    for (guint tried = 0; tried < MIN(2 * REACH, function->outer->len); tried++) {
        gboolean goes_down = above == function->outer->len ||
                             (below > 0 && (gint64)child->id - outer[below - 1]->id <=
                                               (gint64)outer[above]->id - child->id);
        Member *parent = goes_down ? outer[--below] : outer[above++];

        if (is_candidate(function, child, parent) && has_room(function, child, parent) &&
            !cannot_go_under(function, child, parent)) {
            adopt(function, parent, child, PP_LINK_LIKELY);
            return;
        }
    }
}

static int
compare_ids(const void *a, const void *b)
{
    const Member *left = a;
    const Member *right = b;

    if (left->id != right->id) {
        return left->id < right->id ? -1 : 1;
    }
    return (left->loop > right->loop) - (left->loop < right->loop);
}

static int
compare_wholes(gconstpointer a, gconstpointer b)
{
    const Member *left = *(const Member *const *)a;
    const Member *right = *(const Member *const *)b;
    int order = pp_compare_falling(left->whole.time, right->whole.time);

    return order != 0 ? order : compare_ids(left, right);
}

static Member *
list_members(const PpBreakdown *breakdown, const guint *loops, guint count, const PpNest *nest)
{
    Member *members = g_new(Member, count);

    for (guint i = 0; i < count; i++) {
        const PpLoop *loop = pp_run_loop(breakdown->run, loops[i]);
        const PpNestNode *node = &nest->nodes[loops[i]];
        PpLoopShare own = breakdown->loops[loops[i]];

        members[i] = (Member){
            .loop = loops[i],
            .id = loop->id,
            .lines = loop->lines,
            .whole = { pp_or(node->inclusive_pct, own.pct), pp_or(node->inclusive_time, own.time) },
            .gap = { node->inclusive_pct - own.pct, node->inclusive_time - own.time },
            .needing_parent = PP_NONE,
        };
    }
    qsort(members, count, sizeof *members, compare_ids);
    return members;
}

/* Certainty needs every loop's level, and times as stated: derived ones are rounded otherwise. */
static gboolean
allows_certainty(const PpRun *run, const guint *loops, guint count)
{
    for (guint i = 0; i < count; i++) {
        const PpLoop *loop = pp_run_loop(run, loops[i]);

        if (loop->level == PP_LEVEL_UNKNOWN || loop->parent_is_stated) {
            return FALSE;
        }
    }
    return pp_sheet_has(&run->loop_values, PP_METRIC_INCLUSIVE_TIME) &&
           pp_sheet_has(&run->loop_values, PP_METRIC_EXCLUSIVE_TIME);
}

void
pp_link_index(const PpBreakdown *breakdown, const guint *loops, guint count, double cut,
              PpNest *nest)
{
    g_autofree Member *members = list_members(breakdown, loops, count, nest);
    g_autoptr(GPtrArray) outer = g_ptr_array_new();
    g_autoptr(GPtrArray) inner = g_ptr_array_new();
    Function function = {
        .run = breakdown->run,
        .nodes = nest->nodes,
        .cut = cut,
        .slack = UNLISTED_CHILDREN * cut,
        .outer = outer,
        .inner = inner,
        .steps_left = (gint64)count * STEPS_PER_LOOP,
    };

    for (guint i = 0; i < count; i++) {
        const PpNestNode *node = &nest->nodes[members[i].loop];

        members[i].nearest_outer = outer->len;
        if (node->level == PP_LEVEL_OUTERMOST || node->level == PP_LEVEL_IN_BETWEEN) {
            g_ptr_array_add(outer, &members[i]);
        }
        if (node->link == PP_LINK_UNPLACED && node->level != PP_LEVEL_UNKNOWN) {
            g_ptr_array_add(inner, &members[i]);
        }
    }
    if (outer->len <= 2 * REACH && allows_certainty(breakdown->run, loops, count)) {
        link_certain_children(&function);
    }
    g_ptr_array_sort(inner, compare_wholes);
    for (guint i = 0; i < inner->len; i++) {
        const Member *child = inner->pdata[i];

        if (nest->nodes[child->loop].link == PP_LINK_UNPLACED) {
            link_likely_parent(&function, child);
        }
    }
}
