#include "analyse/rules.h"

PpDraft
pp_draft(const char *rule, PpBasis basis, guint group)
{
    return (PpDraft){
        .finding = { .rule = rule,
                     .basis = basis,
                     .saved_time = NAN,
                     .speedup = NAN,
                     .lower_speedup = NAN,
                     .group = group },
        .rank = basis == PP_BASIS_MEASURED          ? PP_RANK_MEASURED
                : basis == PP_BASIS_STATIC_ESTIMATE ? PP_RANK_ESTIMATE
                                                    : PP_RANK_DESCRIPTION,
    };
}

gboolean
pp_draft_bound(const PpInquiry *inquiry, PpDraft *draft, double saved_pct)
{
    draft->weight = saved_pct;
    draft->finding.saved_time = pp_saved_time(inquiry->breakdown, saved_pct);
    draft->finding.speedup = pp_projected_speedup(inquiry->breakdown, saved_pct);
    return saved_pct > 0 && !(draft->finding.speedup < PP_LEAST_SPEEDUP);
}

gboolean
pp_inquiry_acts_on(const PpInquiry *inquiry, guint group)
{
    for (guint i = 0; i < inquiry->drafts->len; i++) {
        const PpFinding *finding = &g_array_index(inquiry->drafts, PpDraft, i).finding;

        if (finding->group == group && finding->action != NULL) {
            return TRUE;
        }
    }
    return FALSE;
}

const char *
pp_phrase_time(const PpInquiry *inquiry, double time)
{
    return pp_say_time(inquiry->arena, inquiry->run, time);
}

const char *
pp_phrase_share(const PpInquiry *inquiry, double pct, double time)
{
    const char *share = pp_phrase(inquiry, "%s of %s", pp_percent(pct).text, inquiry->whole);

    return time > 0 ? pp_phrase(inquiry, "%s (%s)", share, pp_phrase_time(inquiry, time)) : share;
}

const char *
pp_phrase_loops(const PpInquiry *inquiry, const guint *loops, guint count)
{
    enum {
        MOST = 4
    };
    const char *ids[MOST];
    const char *lines = pp_say_lines(inquiry->arena, pp_run_loop(inquiry->run, loops[0])->lines);

    for (guint i = 0; i < MIN(count, MOST); i++) {
        ids[i] = pp_phrase(inquiry, "%d", pp_run_loop(inquiry->run, loops[i])->id);
    }
    const char *first = pp_phrase(inquiry, "loop %s", ids[0]);

    if (lines == NULL) {
        return count == 1
                   ? first
                   : pp_phrase(inquiry, "loops %s", pp_say_list(inquiry->arena, ids, count, MOST));
    }
    first = pp_phrase(inquiry, "%s at %s", first, pp_say_name(inquiry->arena, lines));
    if (count == 1) {
        return first;
    }
    if (count > MOST) {
        return pp_phrase(inquiry, "%s, and %s more", first, pp_fixed(count - 1, 0).text);
    }
    return pp_phrase(inquiry, "%s, with %s", first,
                     pp_say_list(inquiry->arena, ids + 1, count - 1, MOST));
}

const char *
pp_phrase_gain(const PpInquiry *inquiry, const PpDraft *draft, const char *doing)
{
    if (isnan(draft->finding.speedup)) {
        return "";
    }
    return pp_phrase(inquiry, ": %s gains at most %s", doing,
                     pp_speedup(draft->finding.speedup).text);
}

PpKeyFigure
pp_key_bound(const PpInquiry *inquiry, const PpDraft *draft, const char *condition)
{
    if (isnan(draft->finding.speedup)) {
        return (PpKeyFigure){ 0 };
    }
    return (
        PpKeyFigure){ pp_phrase(inquiry, "≤" PP_NBSP "%s", pp_speedup(draft->finding.speedup).text),
                      condition, TRUE };
}
