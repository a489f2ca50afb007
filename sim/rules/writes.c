// Finds the statements of a rule that change an agent.
#include "rules/code.h"

#include <string.h>

// Takes these characters, if they come next.
static bool take_symbol(span *rest, const char *symbol) {
    span ahead = *rest;
    const span token = take_token(&ahead);
    const span from = {token.start, token.length + ahead.length};
    if (!span_starts_with(from, symbol)) {
        return false;
    }
    *rest = from;
    span_skip(rest, strlen(symbol));
    return true;
}

// After the variable: the member, and then any components and indices.
static bool take_member(span *rest, rule_write *write) {
    const bool has_arrow = take_symbol(rest, "->");
    write->by_pointer = has_arrow || take_symbol(rest, ")"); // as in (*self).position
    if (!has_arrow && !take_symbol(rest, ".")) {
        return false;
    }
    write->member = take_token(rest);
    const char *start = rest->start;
    while (take_symbol(rest, ".")) {
        take_token(rest);
    }
    write->component = (span){start, (size_t)(rest->start - start)};
    return true;
}

// After `=`: the same member again, and a sign. Returns that, or 0.
static char take_own_sum(span *rest, const rule_write *write) {
    rule_write read = {.variable = take_token(rest)};
    if (!take_member(rest, &read) || !are_same(read.variable, write->variable) ||
        !are_same(read.member, write->member) || !are_same(read.component, write->component)) {
        return 0;
    }
    return (char)(take_symbol(rest, "+") ? '+' : take_symbol(rest, "-") ? '-' : 0);
}

// Whether an assignment comes next.
static bool note_assignment(span rest, rule_write *write) {
    static const char *const others[] = {
        "*=", "/=", "%=", "|=", "&=", "^=", "<<=", ">>=", "++", "--"};
    const char *start = rest.start;
    bool assigns = true;
    if (take_symbol(&rest, "+=") || take_symbol(&rest, "-=")) {
        write->sign = rest.start[-2];
    } else if (take_symbol(&rest, "==")) {
        assigns = false;
    } else if (take_symbol(&rest, "=")) {
        write->sign = take_own_sum(&rest, write);
    } else {
        assigns = false;
        for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
            assigns = assigns || take_symbol(&rest, others[i]);
        }
    }
    write->between = (span){start, (size_t)(rest.start - start)};
    return assigns;
}

static bool follows_increment(span code, span token) {
    const span before = span_trimmed((span){code.start, (size_t)(token.start - code.start)});
    const char *end = before.start + before.length;
    return before.length >= 2 && end[-1] == end[-2] && strchr("+-", end[-1]);
}

// The variables that count are those which the enclosing function declares as agents.
void rule_list_writes(span code, text *writes) {
    text agents = {0}; // their names, between spaces
    span function = {"", 0}, rest = code;
    int depth = 0;
    for (span token, before = {";", 1}; (token = take_token(&rest)).length > 0; before = token) {
        if (depth == 0 && *token.start == '(' && !is_word(before, "__attribute__")) {
            function = before;
            agents.length = 0;
            text_printf(&agents, " ");
        }
        depth += !!strchr("({", *token.start) - !!strchr(")}", *token.start);
        span ahead = rest;
        rule_write write = {.function = function, .variable = token};
        if (is_one_of(token, "agent other_agent fluid_particle")) {
            take_symbol(&ahead, "*");
            const span name = take_token(&ahead);
            text_printf(&agents, "%.*s ", (int)name.length, name.start);
        } else if (agents.data && !strchr(".>", *before.start) && is_one_of(token, agents.data) &&
                   (*before.start == '*' || !take_symbol(&(span){rest.start, rest.length}, ")")) &&
                   take_member(&ahead, &write) &&
                   (note_assignment(ahead, &write) || follows_increment(code, token))) {
            write.line =
                1 + span_count((span){code.start, (size_t)(token.start - code.start)}, '\n');
            text_append(writes, &write, sizeof write);
        }
    }
    writes->failed |= agents.failed;
    text_free(&agents);
}
