/* Findings from the static analysis of loops. Only loops with source count: the user cannot rebuild
 * the others. */
#include "analyse/rules.h"

#define HOT_LOOP_PCT 1
#define NARROW_VECTOR_PCT 50
#define MOST_GROUPS 3

static const char static_caveat[] =
    "The bound is a static estimate: it supposes data in the L1 cache and no dependences, so loops "
    "that wait for memory gain far less.";

static double
value_of(const PpInquiry *inquiry, PpMetric metric, guint loop)
{
    return pp_sheet_number(&inquiry->run->loop_values, metric, loop);
}

static gboolean
is_poor(const PpInquiry *inquiry, guint loop)
{
    return value_of(inquiry, PP_METRIC_VECTORIZATION_PCT, loop) < PP_POOR_VECTORIZATION_PCT;
}

static gboolean
is_narrow(const PpInquiry *inquiry, guint loop)
{
    return value_of(inquiry, PP_METRIC_VECTORIZATION_PCT, loop) >= PP_POOR_VECTORIZATION_PCT &&
           value_of(inquiry, PP_METRIC_VECTOR_LENGTH_PCT, loop) <= NARROW_VECTOR_PCT;
}

/* The group's hot loops that pass the test, hottest first; returns their coverage. */
static double
find_hot_loops(const PpInquiry *inquiry, const PpGroup *group,
               gboolean (*test)(const PpInquiry *, guint), GArray *found)
{
    const PpLoopShare *shares = inquiry->breakdown->loops;
    double pct = 0;

    g_array_set_size(found, 0);
    for (guint i = 0; i < group->loop_count && shares[group->loops[i]].pct >= HOT_LOOP_PCT; i++) {
        guint loop = group->loops[i];

        if (pp_run_loop(inquiry->run, loop)->lines.file != NULL && test(inquiry, loop)) {
            g_array_append_val(found, loop);
            pct += shares[loop].pct;
        }
    }
    return pct;
}

/* "0%" or "0% to 35%", over the loops. */
static const char *
range_of(const PpInquiry *inquiry, PpMetric metric, const GArray *loops)
{
    double low = NAN;
    double high = NAN;

    for (guint i = 0; i < loops->len; i++) {
        low = fmin(low, value_of(inquiry, metric, g_array_index(loops, guint, i)));
        high = fmax(high, value_of(inquiry, metric, g_array_index(loops, guint, i)));
    }
    if (isnan(low)) {
        return NULL;
    }
    return round(low) == round(high)
               ? pp_phrase(inquiry, "%s%%", pp_fixed(low, 0).text)
               : pp_phrase(inquiry, "%s to %s%%", pp_fixed(low, 0).text, pp_fixed(high, 0).text);
}

static const char *
indirect_access(const PpInquiry *inquiry, const GArray *loops)
{
    guint count = 0;

    for (guint i = 0; i < loops->len; i++) {
        count += value_of(inquiry, PP_METRIC_STRIDE_INDIRECT, g_array_index(loops, guint, i)) > 0;
    }
    if (count == 0) {
        return NULL;
    }
    static const char *const all[] = { "it", "both", "all" };
    const char *which = count < loops->len ? pp_phrase(inquiry, "%s", pp_say_number(count).text)
                                           : all[MIN(count, G_N_ELEMENTS(all)) - 1];

    return pp_phrase(inquiry, "; %s use%s indirect access, so expect far less", which,
                     count == 1 ? "s" : "");
}

/* Whether the bound is more than the hot loops' coverage would give. */
static gboolean
bound_is_wider(const PpInquiry *inquiry, const GArray *loops, const PpDraft *draft)
{
    double saved_pct = 0;

    for (guint i = 0; i < loops->len; i++) {
        saved_pct += pp_loop_saving(inquiry->breakdown, g_array_index(loops, guint, i),
                                    PP_METRIC_SPEEDUP_FULLY_VECTORIZED, FALSE);
    }
    return !isnan(draft->finding.speedup) && saved_pct <= 0.95 * draft->weight;
}

static const char *
scope_of_bound(const PpInquiry *inquiry, const PpGroup *group)
{
    if (pp_idle_work(inquiry->breakdown, group).matters) {
        return " The bound counts the function's time on its own threads, which coverage "
               "understates.";
    }
    return pp_phrase(inquiry, " The bound is for all %s of the function.",
                     pp_count(group->loop_count, "loop").text);
}

static const char *
title_of_vectorization(const PpInquiry *inquiry, const GArray *loops, double pct,
                       const PpDraft *draft)
{
    const PpGroup *group = &inquiry->breakdown->groups[draft->finding.group];
    gboolean is_one = loops->len == 1;
    const char *ratio = range_of(inquiry, PP_METRIC_VECTORIZATION_PCT, loops);
    const char *fault = is_poor(inquiry, g_array_index(loops, guint, 0))
                            ? pp_phrase(inquiry, "%s %s vectorized", is_one ? "is" : "are",
                                        g_str_equal(ratio, "0%") ? "not" : "poorly")
                            : pp_phrase(inquiry, "use%s narrow vectors", is_one ? "s" : "");
    /* Beside a bound from the threads' own time, coverage would look like a contradiction. */
    const char *share = pp_idle_work(inquiry->breakdown, group).matters
                            ? ""
                            : pp_phrase(inquiry, " take%s %s of %s and", is_one ? "s" : "",
                                        pp_rough_percent(pct).text, inquiry->whole);

    return pp_phrase(inquiry, "%s loop%s of %s%s %s%s", pp_say_number(loops->len).text,
                     is_one ? "" : "s", pp_say_group(inquiry->arena, group), share, fault,
                     pp_phrase_gain(inquiry, draft,
                                    *share != '\0' && bound_is_wider(inquiry, loops, draft)
                                        ? "vectorizing all its loops"
                                        : "full vectorization"));
}

static void
word_vectorization(const PpInquiry *inquiry, const GArray *loops, double pct, PpDraft *draft)
{
    PpFinding *finding = &draft->finding;
    const PpGroup *group = &inquiry->breakdown->groups[finding->group];
    const guint *first = (const guint *)loops->data;
    const char *name = pp_say_group(inquiry->arena, group);
    const char *width = range_of(inquiry, PP_METRIC_VECTOR_LENGTH_PCT, loops);
    const char *indirect = isnan(finding->speedup) ? NULL : indirect_access(inquiry, loops);
    gboolean is_one = loops->len == 1;
    const char *ratio =
        pp_phrase(inquiry, "%s vectorized", range_of(inquiry, PP_METRIC_VECTORIZATION_PCT, loops));
    const char *use = width != NULL ? pp_phrase(inquiry, " and use%s %s of the vector length",
                                                is_one ? "s" : "", width)
                                    : "";

    finding->place = pp_phrase_loops(inquiry, first, loops->len);
    finding->title = title_of_vectorization(inquiry, loops, pct, draft);
    finding->text =
        pp_phrase(inquiry, "%s %s %s%s%s.%s", pp_say_capitalized(inquiry->arena, finding->place),
                  is_one ? "is" : "are", ratio, use, indirect != NULL ? indirect : "",
                  bound_is_wider(inquiry, loops, draft) ? scope_of_bound(inquiry, group) : "");
    finding->action = pp_phrase(
        inquiry, is_poor(inquiry, *first) ? "vectorize %s" : "widen the vectors of %s", name);
    finding->evidence = pp_phrase(inquiry, "%s %s%s.", is_one ? "The loop is" : "The loops are",
                                  ratio, indirect != NULL ? indirect : use);
    finding->caveat = isnan(finding->speedup) ? NULL : static_caveat;
    finding->figure = "vectorization";
    draft->keys[0] = (PpKeyFigure){ pp_phrase(inquiry, "%s", pp_percent(pct).text),
                                    is_one ? "in that loop" : "in those loops", TRUE };
    draft->keys[1] = pp_key_bound(inquiry, draft, "if fully vectorized");
}

static gboolean
draft_vectorization(const PpInquiry *inquiry, guint index, PpDraft *draft)
{
    const PpGroup *group = &inquiry->breakdown->groups[index];
    g_autoptr(GArray) poor = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) narrow = g_array_new(FALSE, FALSE, sizeof(guint));
    double poor_pct = find_hot_loops(inquiry, group, is_poor, poor);
    double narrow_pct = find_hot_loops(inquiry, group, is_narrow, narrow);
    gboolean is_mainly_poor = poor_pct >= narrow_pct;
    double pct = fmax(poor_pct, narrow_pct);

    if (pct == 0) {
        return FALSE;
    }
    *draft = pp_draft(is_mainly_poor ? "poorly-vectorized" : "narrow-vectors",
                      PP_BASIS_STATIC_ESTIMATE, index);
    draft->weight = pct;
    if (pp_sheet_has(&inquiry->run->loop_values, PP_METRIC_SPEEDUP_FULLY_VECTORIZED) &&
        !pp_draft_bound(
            inquiry, draft,
            pp_group_saving(inquiry->breakdown, group, PP_METRIC_SPEEDUP_FULLY_VECTORIZED))) {
        return FALSE;
    }
    word_vectorization(inquiry, is_mainly_poor ? poor : narrow, pct, draft);
    return TRUE;
}

/* The loops with source that could gain, in the kept groups that no draft from `first_draft` on is
 * about. */
typedef struct {
    double pct, saved_pct, hottest_pct;
    guint loop_count, group_count;
    gboolean has_idle_work; /* which counts by its own threads' time */
} Rest;

static void
add_to_rest(const PpInquiry *inquiry, const PpGroup *group, PpMetric speedup, Rest *rest)
{
    const PpBreakdown *breakdown = inquiry->breakdown;
    gboolean on_its_threads = pp_idle_work(breakdown, group).matters;
    guint before = rest->loop_count;

    for (guint i = 0; i < pp_loops_that_may_save(group, on_its_threads); i++) {
        guint loop = group->loops[i];
        double saved_pct = pp_loop_saving(breakdown, loop, speedup, on_its_threads);

        if (saved_pct > 0 && pp_run_loop(inquiry->run, loop)->lines.file != NULL) {
            rest->loop_count++;
            rest->saved_pct += saved_pct;
            rest->pct += pp_or(breakdown->loops[loop].pct, 0);
            rest->hottest_pct = fmax(rest->hottest_pct, breakdown->loops[loop].pct);
            rest->has_idle_work |= on_its_threads;
        }
    }
    rest->group_count += rest->loop_count > before;
}

static Rest
sum_rest(const PpInquiry *inquiry, PpMetric speedup, guint first_draft)
{
    const PpBreakdown *breakdown = inquiry->breakdown;
    Rest rest = { 0 };

    for (guint i = 0; i < breakdown->kept_group_count; i++) {
        gboolean counts = breakdown->groups[i].loops_with_source > 0;

        for (guint j = first_draft; j < inquiry->drafts->len; j++) {
            counts &= g_array_index(inquiry->drafts, PpDraft, j).finding.group != i;
        }
        if (counts) {
            add_to_rest(inquiry, &breakdown->groups[i], speedup, &rest);
        }
    }
    return rest;
}

static void
word_rest(const PpInquiry *inquiry, const Rest *rest, PpDraft *draft)
{
    PpFinding *finding = &draft->finding;

    finding->place = rest->loop_count > 1 ? pp_phrase(inquiry, "none is above %s",
                                                      pp_percent(rest->hottest_pct).text)
                                          : NULL;
    finding->evidence = pp_phrase(inquiry, "%s of %s, in %s.", pp_percent(rest->pct).text,
                                  inquiry->whole, pp_count(rest->group_count, "function").text);
    finding->text = pp_phrase(
        inquiry, "%s that could gain, in %s, take%s %s of %s%s.%s",
        pp_count(rest->loop_count, "loop").text, pp_count(rest->group_count, "function").text,
        rest->loop_count == 1 ? "s" : "", pp_percent(rest->pct).text, inquiry->whole,
        finding->place != NULL ? pp_phrase(inquiry, "; %s", finding->place) : "",
        rest->has_idle_work
            ? " The bound counts loops that leave threads idle by their own threads' time, which "
              "coverage understates."
            : "");
    finding->caveat = static_caveat;
}

static int
compare_weights(gconstpointer a, gconstpointer b)
{
    return pp_compare_falling(((const PpDraft *)a)->weight, ((const PpDraft *)b)->weight);
}

void
pp_rule_vectorization(PpInquiry *inquiry)
{
    const PpBreakdown *breakdown = inquiry->breakdown;
    g_autoptr(GArray) drafts = g_array_new(FALSE, FALSE, sizeof(PpDraft));
    guint first_draft = inquiry->drafts->len;
    PpDraft draft;

    for (guint i = 0; i < breakdown->kept_group_count && breakdown->groups[i].pct >= HOT_LOOP_PCT;
         i++) {
        if (draft_vectorization(inquiry, i, &draft)) {
            g_array_append_val(drafts, draft);
        }
    }
    g_array_sort(drafts, compare_weights);
    g_array_append_vals(inquiry->drafts, drafts->data, MIN(drafts->len, MOST_GROUPS));

    Rest rest = sum_rest(inquiry, PP_METRIC_SPEEDUP_FULLY_VECTORIZED, first_draft);
    const char *loops = pp_phrase(
        inquiry, "%s", pp_count(rest.loop_count, drafts->len > 0 ? "other loop" : "loop").text);

    draft = pp_draft("other-loops", PP_BASIS_STATIC_ESTIMATE, PP_NONE);
    if (!pp_draft_bound(inquiry, &draft, rest.saved_pct) || isnan(draft.finding.speedup)) {
        return;
    }
    word_rest(inquiry, &rest, &draft);
    /* Scattered work makes a poor title, and "other" needs something before it. */
    draft.rank = PP_RANK_DESCRIPTION;
    draft.weight = 0;
    draft.finding.title = pp_phrase(inquiry, "fully vectorizing %s gains at most %s", loops,
                                    pp_speedup(draft.finding.speedup).text);
    draft.finding.action = pp_phrase(inquiry, "fully vectorize %s", loops);
    draft.finding.figure = "gains";
    draft.keys[0] = pp_key_bound(inquiry, &draft, "if all are fully vectorized");
    g_array_append_val(inquiry->drafts, draft);
}

void
pp_rule_scalar_integer(PpInquiry *inquiry)
{
    if (!pp_sheet_has(&inquiry->run->loop_values, PP_METRIC_SPEEDUP_NO_SCALAR_INTEGER)) {
        return;
    }
    Rest loops = sum_rest(inquiry, PP_METRIC_SPEEDUP_NO_SCALAR_INTEGER, inquiry->drafts->len);
    PpDraft draft = pp_draft("scalar-integer", PP_BASIS_STATIC_ESTIMATE, PP_NONE);

    if (!pp_draft_bound(inquiry, &draft, loops.saved_pct) || !(draft.finding.speedup >= 1.1)) {
        return;
    }
    word_rest(inquiry, &loops, &draft);
    /* It is spread over the program, so it follows the findings that name a place. */
    draft.weight = 0;
    draft.finding.title =
        pp_phrase(inquiry, "removing scalar integer work from the loops gains at most %s",
                  pp_speedup(draft.finding.speedup).text);
    draft.finding.text =
        pp_phrase(inquiry, "Such work is mostly the computing of addresses and indices. %s",
                  draft.finding.text);
    draft.finding.action = "simplify the loops' index arithmetic";
    draft.finding.place = pp_phrase(inquiry, "%s", pp_count(loops.loop_count, "loop").text);
    draft.keys[0] = pp_key_bound(inquiry, &draft, "without scalar integer work");
    g_array_append_val(inquiry->drafts, draft);
}
