#pragma once

#include <chrono>
#include <exception>

namespace wrongcode {

/// Thrown by whatever was waiting for a child when Ctrl-C came. The child is dead by then.
class Interrupted : public std::exception {};

/// From here on SIGINT, SIGTERM, SIGQUIT and SIGHUP interrupt the work instead of ending the process.
void catchInterrupts();
bool interrupted();

/// Interrupts the work after this long, as Ctrl-C would.
void interruptAfter(std::chrono::duration<double> time);

/// Whether that was the first interrupt.
bool interruptedByTimer();

/// Becomes readable on an interrupt, and stays so.
int interruptDescriptor();

} // namespace wrongcode
