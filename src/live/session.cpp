#include "live/session.hpp"
