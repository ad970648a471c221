/* The elements that name values, choose and repeat. */
#include "template/evaluation.h"

static PpValue
parameter_value(PpEvaluation *evaluation, const PpStep *step)
{
    GHashTable *given = evaluation->data.input->parameters;
    const char *text = given != NULL && step->parameter != NULL
                           ? g_hash_table_lookup(given, step->parameter)
                           : NULL;

    return text != NULL
               ? pp_value_of_text(pp_arena_keep(evaluation->data.arena, pp_text_clean(text)))
               : pp_evaluate_text(evaluation, step->text);
}

static PpValue
flag_value(PpEvaluation *evaluation, const PpStep *step)
{
    PpAttribute flag = { .name = pp_step_setting(step, "name")->text->literal,
                         .type = PP_ATTRIBUTE_CHOICE,
                         .choices = pp_flag_words };
    PpValue value = parameter_value(evaluation, step);
    double index = 0;

    if (!pp_value_is_blank(value) && evaluation->error == NULL) {
        pp_attribute_read(&flag, value, step->place, &index, &evaluation->error);
    }
    return pp_value_of_truth(index == 1);
}

static PpValue
own_value(PpEvaluation *evaluation, const PpStep *step)
{
    const PpExpression *value = pp_step_expression(step, "value");

    return value != NULL ? pp_evaluate(evaluation, value)
                         : pp_value_of_words(pp_evaluate_content(evaluation, step));
}

PpValue
pp_evaluate_let(PpEvaluation *evaluation, const PpStep *step)
{
    if (g_str_equal(step->element->name, "param")) {
        return step->is_flag ? flag_value(evaluation, step) : parameter_value(evaluation, step);
    }
    if (step->source == NULL) {
        return own_value(evaluation, step);
    }
    g_auto(PpSelection) selection = pp_select(evaluation, step);
    const PpExpression *term = pp_step_expression(step, "sum");

    if (term != NULL) {
        /* No rows add up to 0, but rows that all lack the value do not. */
        double sum = selection.shown > 0 ? NAN : 0;

        for (guint i = 0; i < selection.shown; i++) {
            sum = pp_sum(
                sum, pp_value_number(pp_evaluate_in_row(evaluation, step, &selection, i, term)));
        }
        return pp_value_of_number(sum);
    }
    if (selection.shown == 0) {
        return pp_missing();
    }
    PpOutside outside = pp_enter_row(evaluation, step, &selection, 0);
    PpValue value = own_value(evaluation, step);

    pp_leave_row(evaluation, &outside);
    return value;
}

gboolean
pp_run_let(PpEvaluation *evaluation, const PpStep *step)
{
    if (!step->is_formula) {
        evaluation->slots[step->value_slot].value = pp_evaluate_let(evaluation, step);
    }
    return TRUE;
}

gboolean
pp_run_if(PpEvaluation *evaluation, const PpStep *step)
{
    const PpExpression *test = pp_step_expression(step, "test");

    if (test != NULL && !pp_value_is_true(pp_evaluate(evaluation, test))) {
        return FALSE;
    }
    pp_run_steps(evaluation, step->children);
    return TRUE;
}

gboolean
pp_run_for_each(PpEvaluation *evaluation, const PpStep *step)
{
    g_auto(PpSelection) selection = pp_select(evaluation, step);

    for (guint i = 0; i < selection.shown && pp_spend(evaluation, 1, step->place); i++) {
        PpOutside outside = pp_enter_row(evaluation, step, &selection, i);

        pp_run_steps(evaluation, step->children);
        pp_leave_row(evaluation, &outside);
    }
    return selection.shown > 0;
}

gboolean
pp_run_include(PpEvaluation *evaluation, const PpStep *step)
{
    GPtrArray *blocks = evaluation->block->children;
    guint first = blocks->len;

    /* Checks a built-in part's attributes here, so that an error names the user's line. */
    for (const PpSetting *setting = step->settings; setting != NULL; setting = setting->next) {
        if (setting->attribute->type > PP_ATTRIBUTE_TEXT) {
            pp_get_text(evaluation, step, setting->attribute->name);
        }
    }
    pp_run_steps(evaluation, step->parameters);
    pp_run_steps(evaluation, step->children);
    for (guint i = first; i < blocks->len; i++) {
        PpBlock *block = blocks->pdata[i];

        block->weight = pp_get_number(evaluation, step, "weight", block->weight);
    }
    return TRUE;
}
