mod check;
mod deck;
mod support;
