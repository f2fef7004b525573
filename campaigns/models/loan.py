from django.db import models


class Loan(models.Model):
    """While the lender is away the borrower is the character's owner. This remembers whom to give it back to."""

    character = models.OneToOneField("Character", models.CASCADE, related_name="loan")
    lender = models.ForeignKey("Member", models.CASCADE, related_name="loans")
    borrower = models.ForeignKey("Member", models.CASCADE, related_name="borrowings")

    def __str__(self) -> str:
        return f"{self.character}, lent to {self.borrower}"
