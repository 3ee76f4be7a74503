"""Text with no markup."""
