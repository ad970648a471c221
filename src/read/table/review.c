#include "read/table/review.h"

#include "base/number.h"

/* Of a value with two decimals. */
#define ROUNDING 0.005

double
pp_review_sum(const PpSheet *sheet, PpMetric metric)
{
    const PpColumn *column = sheet->by_metric[metric];
    double sum = 0;

    for (guint i = 0; column != NULL && i < column->numbers->len; i++) {
        sum += pp_or(pp_column_number(column, i), 0);
    }
    return sum;
}

gboolean
pp_review_sums(const PpRun *run, PpPlace place, GError **error)
{
    double sum = pp_review_sum(&run->function_values, PP_METRIC_INCLUSIVE_PCT);

    /* A table typed by hand may have whole percents. */
    if (sum > 105 + ROUNDING * run->functions->len) {
        return pp_fail_at(error, PP_ERROR_PARSE, place,
                          "the functions add up to %s; list each once, with its own share and "
                          "not that of the functions it calls",
                          pp_percent(sum).text);
    }
    for (guint i = 0; run->listing != PP_LISTING_LOOPS && i < run->loops->len; i++) {
        const PpLoop *loop = pp_run_loop(run, i);
        double share = pp_or(pp_sheet_number(&run->loop_values, PP_METRIC_INCLUSIVE_PCT, i),
                             pp_sheet_number(&run->loop_values, PP_METRIC_EXCLUSIVE_PCT, i));

        if (share >
            1 + pp_sheet_number(&run->function_values, PP_METRIC_INCLUSIVE_PCT, loop->function)) {
            return pp_fail_at(error, PP_ERROR_PARSE, place,
                              "loop %d takes more time than the function above it; copy the rows "
                              "in the order of the page, without sorting them",
                              loop->id);
        }
    }
    return TRUE;
}

/* A tree's loops follow their function, so each function's loops are consecutive. */
static gboolean
loops_exceed_functions(const PpRun *run, PpMetric of_loop, PpMetric of_function)
{
    double excess = 0;
    double sum = 0;

    for (guint i = 0; i < run->loops->len; i++) {
        guint function = pp_run_loop(run, i)->function;

        sum += pp_or(pp_sheet_number(&run->loop_values, of_loop, i), 0) - ROUNDING;
        if (i + 1 == run->loops->len || pp_run_loop(run, i + 1)->function != function) {
            excess += fmax(
                sum - ROUNDING - pp_sheet_number(&run->function_values, of_function, function), 0);
            sum = 0;
        }
    }
    /* Old versions average over threads in a way that lets loops exceed their function a little. */
    return excess > 0.01 * pp_review_sum(&run->function_values, of_function);
}

static void
move_column(PpSheet *sheet, PpMetric from, PpMetric to)
{
    if (sheet->by_metric[from] != NULL) {
        sheet->by_metric[to] = g_steal_pointer(&sheet->by_metric[from]);
        sheet->by_metric[to]->metric = to;
    }
}

gboolean
pp_review_loop_scope(PpRun *run)
{
    PpSheet *loops = &run->loop_values;
    gboolean is_inclusive;

    if (run->listing == PP_LISTING_LOOPS) {
        is_inclusive =
            pp_review_sum(loops, PP_METRIC_EXCLUSIVE_PCT) > 101 + ROUNDING * run->loops->len;
    } else if (pp_sheet_has(loops, PP_METRIC_EXCLUSIVE_PCT)) {
        is_inclusive =
            loops_exceed_functions(run, PP_METRIC_EXCLUSIVE_PCT, PP_METRIC_INCLUSIVE_PCT);
    } else {
        is_inclusive =
            loops_exceed_functions(run, PP_METRIC_EXCLUSIVE_TIME, PP_METRIC_INCLUSIVE_TIME);
    }
    if (is_inclusive) {
        move_column(loops, PP_METRIC_EXCLUSIVE_PCT, PP_METRIC_INCLUSIVE_PCT);
        move_column(loops, PP_METRIC_EXCLUSIVE_TIME, PP_METRIC_INCLUSIVE_TIME);
        move_column(loops, PP_METRIC_SLOWEST_EXCLUSIVE_TIME, PP_METRIC_SLOWEST_INCLUSIVE_TIME);
    }
    return is_inclusive;
}

static gboolean
has_two_decimals(const PpSheet *sheet)
{
    /* The top rows tell, as all have the same format. */
    const guint enough_rows = 1000;

    for (PpMetric metric = PP_METRIC_INCLUSIVE_PCT; metric <= PP_METRIC_EXCLUSIVE_TIME; metric++) {
        const PpColumn *column = sheet->by_metric[metric];

        for (guint i = 0; column != NULL && i < MIN(column->numbers->len, enough_rows); i++) {
            double hundredths = 100 * pp_column_number(column, i);

            if (fabs(hundredths - round(hundredths)) > 1e-6) {
                return FALSE;
            }
        }
    }
    return TRUE;
}

/* The efficiency of a loop whose accesses were not analysed is printed as 0.00. */
static void
drop_unknown_efficiency(PpSheet *loops)
{
    PpColumn *efficiency = loops->by_metric[PP_METRIC_ARRAY_ACCESS_PCT];

    for (guint i = 0; efficiency != NULL && i < efficiency->numbers->len; i++) {
        gboolean is_known = pp_column_number(efficiency, i) != 0;

        for (PpMetric stride = PP_METRIC_STRIDE_0; stride <= PP_METRIC_STRIDE_INDIRECT; stride++) {
            is_known |= !isnan(pp_sheet_number(loops, stride, i));
        }
        if (!is_known) {
            pp_column_set_number(efficiency, i, NAN);
        }
    }
}

void
pp_review_values(PpRun *run)
{
    if (run->clock != NULL && has_two_decimals(&run->function_values) &&
        has_two_decimals(&run->loop_values)) {
        run->resolution = 2 * ROUNDING;
    }
    drop_unknown_efficiency(&run->loop_values);
    pp_sheet_trim(&run->loop_values);
}
