/* The <figure> element, and the functions and rows that ask about figures. */
#include "template/evaluation.h"

const char *const pp_figure_subjects[] = { "functions", "loops", NULL };
const char *const pp_figure_shows[] = { "time", "vectorization", NULL };

enum {
    /* Drawing a figure costs about as much as this many cells do. */
    NODES_PER_FIGURE = 500,
    NODES_PER_QUESTION = 50,
};

/* A figure follows the run in focus and, if it is a nest, the function too. */
static PpFigureRequest
request_for(const PpData *data, const char *kind, const char *of, const char *show)
{
    const PpRow *focus = &data->focus;
    PpSubject named = g_strcmp0(of, "loops") == 0 ? PP_OF_LOOPS : PP_OF_FUNCTIONS;

    return (PpFigureRequest){
        .analysis = data->analysis,
        .kind = kind,
        .of = of != NULL && *of != '\0' ? named : PP_OF_DEFAULT,
        .shows_vectorization = g_strcmp0(show, "vectorization") == 0,
        .run = focus->run,
        .group = g_str_equal(kind, "nest") ? focus->group : PP_NONE,
    };
}

/* The same for two requests that differ only in their rows and notes. The caller frees it. */
static char *
key_of(const PpData *data, const PpFigureRequest *request)
{
    return g_strdup_printf("%s %d %d %u %u", request->kind, (int)request->of,
                           request->shows_vectorization, pp_data_run(data, &data->focus),
                           request->group);
}

gboolean
pp_run_figure(PpEvaluation *evaluation, const PpStep *step)
{
    const char *kind = pp_get_text(evaluation, step, "kind");
    const char *of = pp_get_text(evaluation, step, "of");
    const char *show = pp_get_text(evaluation, step, "show");

    if (!pp_spend(evaluation, NODES_PER_FIGURE, step->place)) {
        return FALSE;
    }
    if (kind == NULL) {
        return pp_figure_kind_check("", step->place, &evaluation->error);
    }
    PpFigureRequest request = request_for(&evaluation->data, kind, of, show);

    request.top = pp_get_count(evaluation, step, "top", 0);
    request.hides_notes = !pp_get_count(evaluation, step, "notes", TRUE);

    const char *obstacle = pp_figure_obstacle(&request);

    if (evaluation->error != NULL) {
        return FALSE;
    }
    if (obstacle != NULL) {
        return pp_fail_at(&evaluation->error, PP_ERROR_NO_DATA, step->place, "the %s figure %s; %s",
                          kind, obstacle,
                          step->place.file != NULL
                              ? "use <chart>, or test can-draw(), to leave it out"
                              : "choose another figure or input");
    }
    g_hash_table_add(evaluation->figures, key_of(&evaluation->data, &request));
    pp_add_block(evaluation, step, PP_BLOCK_FIGURE)->drawing = pp_figure_new(&request);
    return TRUE;
}

/* Arguments are the kind, of and show. FALSE if they name no figure that can be drawn. */
static gboolean
read_arguments(PpEvaluation *evaluation, const PpValue *arguments, PpFigureRequest *request)
{
    const PpAttribute *attributes = pp_element_find("figure")->attributes;
    double index;

    for (guint i = 1; i < PP_MOST_ARGUMENTS; i++) {
        if (!pp_value_is_blank(arguments[i]) &&
            !pp_attribute_read(&attributes[i], arguments[i], evaluation->expression->place, &index,
                               &evaluation->error)) {
            return FALSE;
        }
    }
    if (!pp_spend(evaluation, NODES_PER_QUESTION, evaluation->expression->place) ||
        arguments[0].text == NULL ||
        !pp_figure_kind_check(arguments[0].text, (PpPlace){ 0 }, NULL)) {
        return FALSE;
    }
    *request =
        request_for(&evaluation->data, arguments[0].text, arguments[1].text, arguments[2].text);
    return pp_figure_obstacle(request) == NULL;
}

PpValue
pp_call_can_draw(PpEvaluation *evaluation, const PpValue *arguments)
{
    PpFigureRequest request;

    return pp_value_of_truth(read_arguments(evaluation, arguments, &request));
}

PpValue
pp_call_is_drawn(PpEvaluation *evaluation, const PpValue *arguments)
{
    PpFigureRequest request;
    g_autofree char *key = read_arguments(evaluation, arguments, &request)
                               ? key_of(&evaluation->data, &request)
                               : NULL;

    return pp_value_of_truth(key != NULL && g_hash_table_contains(evaluation->figures, key));
}

static PpCaption
caption_of(PpEvaluation *evaluation, const PpValue *arguments)
{
    PpFigureRequest request;

    return read_arguments(evaluation, arguments, &request)
               ? pp_figure_caption(&request, evaluation->data.arena)
               : (PpCaption){ 0 };
}

PpValue
pp_call_figure_title(PpEvaluation *evaluation, const PpValue *arguments)
{
    return pp_value_of_text(caption_of(evaluation, arguments).title);
}

PpValue
pp_call_figure_subtitle(PpEvaluation *evaluation, const PpValue *arguments)
{
    return pp_value_of_text(caption_of(evaluation, arguments).subtitle);
}

static void
list_figures(const PpData *data, GArray *rows)
{
    g_autofree const char **kinds = pp_figure_kinds();

    for (guint i = 0; kinds[i] != NULL; i++) {
        PpFigureRequest request = request_for(data, kinds[i], NULL, NULL);
        PpRow row = pp_row_at(i);

        row.name = kinds[i];
        if (pp_figure_obstacle(&request) == NULL) {
            g_array_append_val(rows, row);
        }
    }
}

static const PpVariable figure_variables[] = {
    { "name", pp_get_row_name, 0, 0 },
    { 0 },
};

const PpRowSource pp_figures_source = {
    .name = "figures",
    .noun = "figure",
    .list = list_figures,
    .variables = { figure_variables },
    .is_prose = TRUE,
};
