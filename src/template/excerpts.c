/* The <source> element, and the function that asks whether it would show lines. */
#include "template/evaluation.h"

enum {
    USUAL_LINES = 24,
    BYTES_PER_NODE = 8,
    NODES_PER_FILE = 500,
};

static PpLines
lines_in_focus(const PpData *data)
{
    const PpRun *run = pp_data_breakdown(data, &data->focus)->run;

    if (data->focus.loop != PP_NONE) {
        return pp_run_loop(run, data->focus.loop)->lines;
    }
    return data->focus.function != PP_NONE ? pp_run_function(run, data->focus.function)->lines
                                           : (PpLines){ 0 };
}

/* Without text if there is no source root, or no lines to look for. */
static PpExcerpt
excerpt_in_focus(PpEvaluation *evaluation, PpPlace place, guint context, guint most)
{
    const char *root = evaluation->data.input->source_root;
    PpExcerptRequest request = { lines_in_focus(&evaluation->data), context, most };

    if (root == NULL || request.lines.file == NULL || request.lines.first_line == 0 ||
        !pp_spend(evaluation, NODES_PER_FILE, place)) {
        return (PpExcerpt){ 0 };
    }
    if (evaluation->source_tree == NULL) {
        evaluation->source_tree = pp_source_tree_new(root, &evaluation->error);
    }
    return evaluation->source_tree != NULL
               ? pp_source_tree_excerpt(evaluation->source_tree, request, evaluation->data.arena)
               : (PpExcerpt){ 0 };
}

gboolean
pp_run_source(PpEvaluation *evaluation, const PpStep *step)
{
    guint context = pp_get_count(evaluation, step, "context", 0);
    guint most = pp_get_count(evaluation, step, "lines", USUAL_LINES);
    PpExcerpt excerpt = excerpt_in_focus(evaluation, step->place, context, most);

    if (excerpt.text == NULL) {
        return FALSE;
    }
    PpBlock *block =
        pp_add_block(evaluation, step, excerpt.is_code ? PP_BLOCK_CODE : PP_BLOCK_PARAGRAPH);

    block->text = excerpt.text;
    block->tone = excerpt.is_code ? PP_TONE_PLAIN : PP_TONE_NOTE;
    return pp_spend(evaluation, strlen(excerpt.text) / BYTES_PER_NODE, step->place);
}

PpValue
pp_call_has_source(PpEvaluation *evaluation, G_GNUC_UNUSED const PpValue *arguments)
{
    return pp_value_of_truth(
        excerpt_in_focus(evaluation, evaluation->expression->place, 0, 1).is_code);
}
