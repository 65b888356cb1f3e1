/* printf and its like: the types of the arguments, the strings among them, and overlap with the output. */
struct formatting {
  struct site *site;
  const char *output; /* null for a stream */
  uint64_t room;
  const char *format;
  va_list all;
  int64_t written; /* with the terminator; -1 until it is needed */
};

static void check_overlap(struct formatting *call, const char *text, size_t size) {
  const uintptr_t output = (uintptr_t)call->output, input = (uintptr_t)text;
  if (!output || !call->room || !size || input + size <= output)
    return;
  if (input > output && call->written < 0) {
    va_list arguments;
    va_copy(arguments, call->all);
    call->written = (int64_t)vsnprintf(NULL, 0, call->format, arguments) + 1;
    va_end(arguments);
  }
  if (input <= output || (input - output < (uint64_t)call->written && input - output < call->room))
    remark("fault", "overlapping-arguments", call->site,
           "this writes over a string that it also reads, at address %#lx", (unsigned long)input);
}

struct conversion {
  char type; /* as in variadic.h; 0 if it takes no argument, and '?' if it is not understood */
  int is_string, takes_width, takes_precision, precision;
};

static char integer_type(size_t size) { return size == 4 ? 'i' : 'l'; }

/* `*format` is just after the % sign, and goes to just after the conversion. */
static struct conversion read_conversion(const char **format) {
  struct conversion found = {.type = '?', .precision = -1};
  const char *at = *format + strspn(*format, "-+ #0'I");
  at += found.takes_width = *at == '*';
  at += strspn(at, "0123456789");
  if (*at == '.') {
    at += 1 + (found.takes_precision = at[1] == '*');
    found.precision = *at >= '0' && *at <= '9' ? atoi(at) : 0;
    at += strspn(at, "0123456789");
  }
  const char *length = at;
  at += strspn(at, "hlLqjzZt");
  const int is_long_long = at > length && (strchr("Lqj", *length) || (*length == 'l' && length[1] == 'l'));
  if (!*at)
    return found;
  *format = at + 1;
  found.is_string = *at == 's' && at == length;
  if (strchr("diouxXbB", *at))
    found.type = is_long_long ? 'l' : at == length || *length == 'h' ? 'i' : integer_type(sizeof(long));
  else if (strchr("aAeEfFgG", *at))
    found.type = !is_long_long || LDBL_MANT_DIG == DBL_MANT_DIG ? 'd' : LDBL_MANT_DIG == 64 ? 'x' : 'q';
  else if (strchr("spnS", *at))
    found.type = integer_type(sizeof(void *));
  else if (strchr("cC%m", *at))
    found.type = *at == 'c' || *at == 'C' ? 'i' : 0;
  return found;
}

static void check_string(struct formatting *call, const char *text, int precision) {
  if (is_marker((uintptr_t)text))
    return;
  const size_t length = precision < 0 ? strlen(text) : strnlen(text, (size_t)precision);
  check_lent_member(call->site, precision < 0 ? STRING : STRING_UP_TO_COUNT, text, text, (uint64_t)precision);
  check_overlap(call, text, length + (length != (size_t)precision));
}

static void check_conversions(struct formatting *call, struct arguments types, va_list *arguments) {
  const int knows_types = types.call != NULL;
  for (const char *at = call->format; (at = strchr(at, '%'));) {
    at++;
    struct conversion next = read_conversion(&at);
    if (next.type == '?') {
      take_argument(call->site, &types, '?');
      return;
    }
    for (int star = 0; star < next.takes_width + next.takes_precision; star++) {
      if (knows_types && !take_argument(call->site, &types, 'i'))
        return;
      const int value = va_arg(*arguments, int);
      next.precision = next.takes_precision ? value : next.precision;
    }
    if (next.type && knows_types && !take_argument(call->site, &types, next.type))
      return;
    if (next.is_string)
      check_string(call, va_arg(*arguments, const char *), next.precision);
    else if (next.type == 'i')
      (void)va_arg(*arguments, int);
    else if (next.type == 'l')
      (void)va_arg(*arguments, long long);
    else if (next.type == 'd')
      (void)va_arg(*arguments, double);
    else if (next.type)
      (void)va_arg(*arguments, long double);
  }
}

static void check_format(struct formatting *call, struct arguments types, va_list list) {
  const int saved_errno = errno;
  va_list arguments;
  va_copy(arguments, list);
  va_copy(call->all, list);
  if (call->format) {
    check_conversions(call, types, &arguments);
    check_string(call, call->format, -1);
  }
  va_end(call->all);
  va_end(arguments);
  errno = saved_errno;
}

void HOOK(format)(struct site *site, const char *output, uint64_t room, const char *format, ...) {
  struct formatting call = {
      .site = users_site(site), .output = output, .room = room, .format = format, .written = -1};
  va_list list;
  va_start(list, format);
  GUARDED(check_format(&call, (struct arguments){site, 0}, list));
  va_end(list);
}

void HOOK(format_list)(struct site *site, const char *output, uint64_t room, const char *format,
                       va_list list) {
  struct formatting call = {
      .site = users_site(site), .output = output, .room = room, .format = format, .written = -1};
  va_list copy;
  va_copy(copy, list);
  const struct list_state *state = find_list(HOOK(list_contents)(&copy));
  va_end(copy);
  GUARDED(check_format(&call, state ? state->arguments : (struct arguments){0}, list));
}
