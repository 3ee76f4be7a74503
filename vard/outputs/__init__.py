"""Writing outputs again without losing what people have done to them."""
