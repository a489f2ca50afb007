// One file may hold a rule for agents and one for the fluid. Each is compiled without the other.
#include "rules/code.h"

static const char agents_types[] = "agent other_agent sums", fluids_type[] = "fluid_particle";

bool rule_is_for_fluid(span code) {
    return rule_has_word(code, fluids_type) ||
           (!rule_declares(code, "meet") && rule_declares(code, "accelerate"));
}

// Up to the brace that ends a function, or to a semicolon at file scope. Directives before it are
// passed over.
static span take_declaration(span *rest) {
    const char *start = NULL;
    int depth = 0;
    bool is_function = false;
    for (span token, before = {";", 1}; (token = take_token(rest)).length > 0; before = token) {
        const char c = *token.start;
        start = start || c == '#' ? start : token.start;
        is_function |= depth == 0 && c == '{' && *before.start == ')';
        depth += (c == '{') - (c == '}');
        if (depth <= 0 && (c == ';' || (c == '}' && is_function))) {
            break;
        }
    }
    return start ? (span){start, (size_t)(rest->start - start)} : (span){"", 0};
}

void rule_take_half(span code, shoal_kind kind, text *half) {
    text_append(half, code.start, code.length);
    const bool has_both = rule_declares(code, "meet");
    span rest = code;
    for (span next; !half->failed && (next = take_declaration(&rest)).length > 0;) {
        const bool is_fluids = rule_has_word(next, fluids_type);
        const bool is_others = kind == SHOAL_FLUID
                                   ? !is_fluids && has_both && rule_has_word(next, agents_types)
                                   : is_fluids;
        char *at = half->data + (next.start - code.start);
        for (size_t i = 0; is_others && i < next.length; i++) {
            at[i] = at[i] == '\n' ? '\n' : ' ';
        }
    }
}
